import { formatNumber } from "../format";
import { parentOfId, pathOfId } from "../ids";
import { FILE_SETS, fileSet, PAGE_SIZE, pageOffset } from "../queries";
import { focusRegion } from "../state/focus";
import { useReport } from "../state/report";
import { changeParams, linkWith } from "../state/route";

const GAP_ABOVE_LIST = 12;

export type Option = [value: string, label: string];

interface Props {
  label: string;
  value: string;
  options: Option[];
}

export function Select({ label, value, options, onChoose }: Props & { onChoose: (value: string) => void }) {
  return (
    <label class="choice">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Render a drop-down list whose value is kept in the URL under `param`. */
export function Choice({ param, ...props }: Props & { param: string }) {
  return <Select {...props} onChoose={(value) => changeParams({ [param]: value })} />;
}

/**
 * Render a few options side by side. The first is the default and stays out of the URL. Choosing one also clears the
 * parameter that `resets` names.
 */
export function Switch({ label, value: chosen, options, param, resets }: Props & { param: string; resets?: string }) {
  const href = (value?: string) => linkWith({ [param]: value, ...(resets && { [resets]: undefined }) });
  return (
    <nav class="switch" aria-label={label}>
      {options.map(([value, label], index) => (
        <a key={value} href={href(index ? value : undefined)} aria-current={value === chosen}>
          {label}
        </a>
      ))}
    </nav>
  );
}

export function FileSetChoice() {
  const options = Object.entries(FILE_SETS).map(([name, { label }]): Option => [name, label]);
  return <Choice label="Show" param="show" value={fileSet(useReport())} options={options} />;
}

/** Show that the view is limited to one folder, file or symbol, with buttons that widen and remove the limit. */
export function ScopeChip() {
  const { scope } = useReport().params;
  if (!scope) return null;
  const parent = parentOfId(scope);
  return (
    <>
      {parent && (
        <a class="button" href={linkWith({ scope: parent })} title={`Show all of ${pathOfId(parent)}`}>
          ↑ Up
        </a>
      )}
      <a class="button" href={linkWith({ scope: undefined })} title="Show the whole repository">
        <span class="clip">Only in {scope}</span> ×
      </a>
    </>
  );
}

/** Take the reader and the keyboard to the top of the list whose page is turned. */
function showTopOfList({ currentTarget, ctrlKey, metaKey, shiftKey }: MouseEvent & { currentTarget: HTMLElement }) {
  const list = currentTarget.closest<HTMLElement>(".card, main");
  if (!list || ctrlKey || metaKey || shiftKey) return;
  // This waits for the new entry in the browser's history, so that Back returns to where the reader was.
  setTimeout(() => {
    const covered = Math.max(0, document.querySelector(".top-bar")?.getBoundingClientRect().bottom ?? 0);
    scrollBy(0, Math.min(0, list.getBoundingClientRect().top - covered - GAP_ABOVE_LIST));
    for (const inner of list.querySelectorAll(".scrolls")) inner.scrollTo(0, 0);
    focusRegion(list);
  });
}

export function Pager({ total, size = PAGE_SIZE }: { total: number; size?: number }) {
  const offset = pageOffset(useReport(), size);
  if (offset === 0 && total <= size) return null;
  const page = offset / size + 1;
  const last = Math.min(total, offset + size);
  return (
    <nav class="pager" aria-label="Pages">
      <span>{offset < total ? `${offset + 1}–${last} of ${formatNumber(total)}` : "This page is past the end"}</span>
      {page > 1 && (
        <a
          class="button"
          href={linkWith({ page: Math.min(page - 1, Math.ceil(total / size)) })}
          onClick={showTopOfList}
        >
          Previous
        </a>
      )}
      {last < total && (
        <a class="button" href={linkWith({ page: page + 1 })} onClick={showTopOfList}>
          Next
        </a>
      )}
    </nav>
  );
}
