/** Keeps the page and the URL in step: it scrolls to the place that the URL names, and tells which file is being read. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Params, replaceParams } from "../../../state/route";
import { placeOf } from "./choices";

const READER_MOVES = ["wheel", "touchmove", "pointerdown", "keydown"];
const sections = () => [...document.querySelectorAll<HTMLElement>(".file-diff")];
const sectionOf = (id?: string) => sections().find((section) => section.dataset.file === id);

export const scrollToFile = (id: string) => sectionOf(id)?.scrollIntoView();

function scrollToPlace({ file, line, side }: Params): void {
  const section = sectionOf(file);
  const row = section?.querySelector(`[data-${side === "old" ? side : "new"}="${Number(line)}"]`);
  for (const other of document.querySelectorAll(".diff [data-chosen]")) other.removeAttribute("data-chosen");
  row?.setAttribute("data-chosen", "");
  (row ?? section)?.scrollIntoView({ block: "start" });
}

/** Before a link in a file's diff is followed, put its place in the URL, so that Back returns to it. */
export function rememberPlace({ target }: Event, file: string): void {
  const link = (target as Element).closest("a[href]");
  if (!link) return;
  const rows = link.closest(".diff")?.querySelectorAll<HTMLElement>("[data-old], [data-new]") ?? [];
  const { old, new: now } =
    [...rows].find((row) => link.compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING)?.dataset ?? {};
  replaceParams(placeOf(file, Number(now ?? old) || undefined, old && !now ? "old" : "new"));
}

/** Scroll to the chosen file or line, and stay there while the diffs above it arrive, until the reader moves. */
export function useScrollToPlace(params: Params, pageKey: string) {
  const container = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!params.file || !container.current) return;
    scrollToPlace(params);
    if (!(document.activeElement instanceof HTMLInputElement))
      sectionOf(params.file)?.querySelector("button")?.focus({ preventScroll: true });
    const observer = new ResizeObserver(() => scrollToPlace(params));
    const release = () => observer.disconnect();
    observer.observe(container.current);
    for (const event of READER_MOVES) addEventListener(event, release, { capture: true, passive: true });
    return () => {
      release();
      for (const event of READER_MOVES) removeEventListener(event, release, { capture: true });
    };
  }, [params.file, params.line, params.side, pageKey]);
  return container;
}

/**
 * Return the id of the file at the top of the viewport, or undefined above the first. The last files of a page cannot
 * be scrolled to the top, so there the chosen file counts while it is in view.
 */
export function fileInView(chosen?: string): string | undefined {
  const all = sections();
  const edge = all[0] ? Number.parseFloat(getComputedStyle(all[0]).scrollMarginTop) + 2 : 0;
  const top = sectionOf(chosen)?.getBoundingClientRect().top ?? -1;
  const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  if (isAtEnd && top >= 0 && top < innerHeight) return chosen;
  return all.findLast((section) => section.getBoundingClientRect().top <= edge)?.dataset.file;
}

export function useFileInView(chosen?: string): string | undefined {
  const [id, setId] = useState(chosen);
  useEffect(() => {
    const update = () => setId(fileInView(chosen));
    update();
    addEventListener("scroll", update);
    return () => removeEventListener("scroll", update);
  }, [chosen]);
  return id;
}
