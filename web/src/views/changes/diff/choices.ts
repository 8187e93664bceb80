/** Reads what the URL says about the diff, and divides the changed files into pages. */
import { ID_SEPARATOR } from "../../../ids";
import type { ChangedFile } from "../../../model";
import type { Side } from "../../../source/diff-rows";
import { FIRST_LINES } from "../../../source/source-diff";
import { currentRoute, linkWith, type Params } from "../../../state/route";

/** A page ends after about this many rows, which a browser lays out without a noticeable delay. */
const PAGE_ROWS = 5000;
const OPEN_FILE_ROWS = 60;
const FOLDED_FILE_ROWS = 20;

/** Return the parameters that lead to a file of the diff, or to one of its lines. */
export function placeOf(file: string, line?: number, side?: Side) {
  return { tab: undefined, file, line, side: side === "old" ? side : undefined };
}

/** Link to a line of the diff. The filter is dropped, because it may hide that file. */
export const lineHref = (file: string, line?: number, side?: Side) =>
  linkWith({ ...placeOf(file, line, side), find: undefined });

export function wantedLine({ file, line, side }: Params, id: string): { side: Side; line: number } | undefined {
  return file === id && Number(line) > 0 ? { side: side === "old" ? side : "new", line: Number(line) } : undefined;
}

export const startsFolded = (file: ChangedFile) => file.group === "mechanical";

/** Return the ids of the files that the reader has opened or folded. */
const toggled = (params: Params) => params.toggled?.split(ID_SEPARATOR) ?? [];

export function isOpen(params: Params, file: ChangedFile): boolean {
  return !!wantedLine(params, file.id) || startsFolded(file) === toggled(params).includes(file.id);
}

/** Return the parameters that open a folded file, or fold an open one. */
export function toggling(file: ChangedFile) {
  const { params } = currentRoute();
  const others = toggled(params).filter((id) => id !== file.id);
  const ids = isOpen(params, file) === startsFolded(file) ? others : [...others, file.id];
  return { toggled: ids.join(ID_SEPARATOR), ...(params.file === file.id && placeOf(file.id)) };
}

export function matching(files: ChangedFile[], find = ""): ChangedFile[] {
  const words = find.toLowerCase().split(/\s+/);
  return files.filter(({ path, oldPath }) =>
    words.every((word) => `${path} ${oldPath ?? ""}`.toLowerCase().includes(word)),
  );
}

/** Estimate how many rows a file's diff has at first. */
export function rowsOf({ added, deleted, missing }: ChangedFile): number {
  return missing ? 0 : Math.min(FIRST_LINES, Math.round(1.5 * ((added ?? 0) + (deleted ?? 0))));
}

/** Return the range of the page that holds the file with this index. A test stays on the page of its subject. */
export function pageAround(files: ChangedFile[], index: number): [start: number, end: number] {
  let [start, rows] = [0, 0];
  for (const [number, file] of files.entries()) {
    if (rows >= (file.subject ? 1.5 : 1) * PAGE_ROWS) {
      if (number > index) return [start, number];
      [start, rows] = [number, 0];
    }
    rows += startsFolded(file) ? FOLDED_FILE_ROWS : OPEN_FILE_ROWS + rowsOf(file);
  }
  return [start, files.length];
}
