import { useEffect, useRef } from "preact/hooks";
import { hasDocuments, type Report, useReport } from "../state/report";
import { linkTo } from "../state/route";
import { listedViews } from "../views/registry";
import { Dialog } from "./dialog";

const KEYS: [keys: string[], action: string][] = [
  [["/", "Ctrl K"], "Search for a file, a function or path:line"],
  [["j", "k"], "The next or the previous row, or file of a diff"],
  [["Enter"], "Open it, or fold the file"],
  [["u"], "Go up to the parent folder, file or class"],
  [["y"], "Copy a link to what you see"],
  [["?"], "This list"],
];

const GRAPH_KEYS: typeof KEYS = [[["+", "-", "0"], "Zoom the graph of documents, or fit it"]];

const ROWS = "main :is(tbody tr, .rows > li, .graph-canvas > div)";
const press = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)].at(-1)?.click();

function moveRow(step: number): void {
  const links = [...document.querySelectorAll(ROWS)].flatMap((row) => row.querySelector<HTMLElement>("a[href]") ?? []);
  const current = document.activeElement?.closest(ROWS)?.querySelector<HTMLElement>("a[href]");
  links[current ? links.indexOf(current) + step : 0]?.focus();
}

function actionOf(report: Report, key: string, previous: string): (() => void) | undefined {
  const view = previous === "g" && listedViews(report).find(([, view]) => view.key === key);
  if (view) return () => location.assign(linkTo(view[0]));
  if (key === "u") return () => press(`main .breadcrumbs a:not([href="${CSS.escape(location.hash)}"])`);
  const button = `[aria-keyshortcuts~="${CSS.escape(key)}"]`;
  if (document.querySelector(button)) return () => press(button);
  return key === "j" || key === "k" ? () => moveRow(key === "j" ? 1 : -1) : undefined;
}

/** Handle keyboard shortcuts. A key that a button names in `aria-keyshortcuts` presses that button. */
export function useKeys(): void {
  const report = useRef<Report>(useReport());
  report.current = useReport();
  useEffect(() => {
    let previous = "";
    function onKeyDown(event: KeyboardEvent) {
      // AltGr, which some layouts need for “/”, counts as Ctrl and Alt.
      const isChord = event.metaKey || event.ctrlKey !== event.altKey;
      const key = isChord ? `${event.altKey ? "Alt" : "Control"}+${event.key.toUpperCase()}` : event.key;
      const isTyping =
        event.target instanceof Element &&
        event.target.closest(/^[/?]$/.test(key) ? "input, textarea" : "input, select, textarea");
      if ((isTyping && !isChord) || document.querySelector("dialog[open]")) return;
      const action = actionOf(report.current, key, previous);
      previous = action ? "" : key;
      if (action) event.preventDefault();
      action?.();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}

export function KeyList({ onClose }: { onClose: () => void }) {
  const report = useReport();
  const views = listedViews(report).map(([, { key, title }]): (typeof KEYS)[number] => [[`g ${key}`], title]);
  return (
    <Dialog label="Keys" onClose={onClose}>
      <div class="card-head">
        <h2>Keys</h2>
        <button type="button" class="quiet-button" onClick={onClose}>
          Close
        </button>
      </div>
      <div class="key-lists">
        {[hasDocuments(report) ? [...KEYS, ...GRAPH_KEYS] : KEYS, views].map((list, column) => (
          <dl key={column} class="facts">
            {list.map(([keys, action]) => (
              <div key={action}>
                <dt>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>
                <dd>{action}</dd>
              </div>
            ))}
          </dl>
        ))}
      </div>
    </Dialog>
  );
}
