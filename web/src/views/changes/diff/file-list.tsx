/** Lists the files of the page beside their diffs, under the headings of all groups. */
import { useEffect, useRef } from "preact/hooks";
import { formatNumber } from "../../../format";
import type { ChangedFile } from "../../../model";
import { useReport } from "../../../state/report";
import { linkWith } from "../../../state/route";
import { placeOf } from "./choices";
import { Counts } from "./labels";
import { scrollToFile, useFileInView } from "./position";

const GROUPS: Record<ChangedFile["group"], string> = {
  flagged: "New or worse errors",
  code: "Code",
  other: "Other files",
  tests: "Tests",
  docs: "Documents",
  mechanical: "Mechanical",
};
const SIGNS: Record<string, string> = { added: "A", deleted: "D", renamed: "R", "type-changed": "T" };

/** A click on a link to the place that the URL names already changes nothing, so it scrolls there itself. */
function scrollIfChosen({ currentTarget: { hash } }: { currentTarget: HTMLAnchorElement }, file: ChangedFile): void {
  if (hash === location.hash) scrollToFile(file.id);
}

function FileLink({ file, isCurrent }: { file: ChangedFile; isCurrent: boolean }) {
  const cut = file.path.lastIndexOf("/") + 1;
  return (
    <li class={file.subject && "follows"}>
      <a
        href={linkWith(placeOf(file.id))}
        title={file.path}
        aria-current={isCurrent || undefined}
        onClick={(event) => scrollIfChosen(event, file)}
      >
        <abbr title={file.change} data-change={file.change}>
          {SIGNS[file.change] ?? "M"}
        </abbr>
        <span class="file-name clip">{file.path.slice(cut)}</span>
        <Counts {...file} />
        {cut > 0 && (
          <span class="file-folder clip">
            <bdi>{file.path.slice(0, cut - 1)}</bdi>
          </span>
        )}
      </a>
    </li>
  );
}

export function FileList({ files, page }: { files: ChangedFile[]; page: ChangedFile[] }) {
  const current = useFileInView(useReport().params.file);
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    const [frame, link] = [list.current, list.current?.querySelector<HTMLElement>("[aria-current]")];
    if (!frame || !link) return;
    const lowest = link.offsetTop + 2 * link.offsetHeight - frame.clientHeight;
    frame.scrollTop = Math.min(link.offsetTop - link.offsetHeight, Math.max(frame.scrollTop, lowest));
  }, [current]);
  return (
    <nav ref={list} class="card file-list" aria-label="Changed files">
      {Object.entries(GROUPS).map(([group, title]) => {
        const members = files.filter((file) => file.group === group);
        const shown = page.filter((file) => file.group === group);
        const [first] = members;
        const last = shown.at(-1);
        const next = last && members[members.indexOf(last) + 1];
        return (
          first && (
            <div key={group}>
              <a
                class="file-group"
                href={linkWith(placeOf(first.id))}
                onClick={(event) => scrollIfChosen(event, first)}
              >
                {title}
                <span class="number">
                  {shown.length > 0 && shown.length < members.length && `${formatNumber(shown.length)} of `}
                  {formatNumber(members.length)}
                </span>
              </a>
              <ul>
                {shown.map((file) => (
                  <FileLink key={file.id} file={file} isCurrent={file.id === current} />
                ))}
              </ul>
              {next && (
                <a class="file-more" href={linkWith(placeOf(next.id))}>
                  {formatNumber(members.length - members.indexOf(next))} more
                </a>
              )}
            </div>
          )
        );
      })}
    </nav>
  );
}
