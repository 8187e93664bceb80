import { formatNumber } from "../format";
import { FILE_SETS, fileSet, PAGE_SIZE, pageOffset } from "../queries";
import { useReport } from "../state/report";
import { changeParams, linkWith } from "../state/route";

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

/** Show that the view is limited to one folder, file or symbol, as a button that removes the limit. */
export function ScopeChip() {
  const { scope } = useReport().params;
  if (!scope) return null;
  return (
    <a class="button" href={linkWith({ scope: undefined })} title="Show the whole repository">
      <span class="clip">Only in {scope}</span> ×
    </a>
  );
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
        <a class="button" href={linkWith({ page: Math.min(page - 1, Math.ceil(total / size)) })}>
          Previous
        </a>
      )}
      {last < total && (
        <a class="button" href={linkWith({ page: page + 1 })}>
          Next
        </a>
      )}
    </nav>
  );
}
