/** Lays out a notebook's text, which has its cells at the lines of the file, and a blank line for each other line. */

/** Separates the lines of a cell that share one line of the file. */
const SOFT_BREAK = "\u2028";
const HEADING = /^# %% \[([^\]]+)\]$/;

export interface Row {
  /** The number of the file's line. */
  line: number;
  text: string;
  /** Absent for code. */
  kind?: "cell-heading" | "cell-prose";
}

export const isNotebook = (path: string) => /\.ipynb$/i.test(path);

/** Return the rows of the cells in an excerpt. The blank lines around a cell stand for outputs and metadata. */
export function cellRows(lines: string[], startLine: number): Row[] {
  const rows: Row[] = [];
  const dropBlankEnd = () => rows.splice(rows.findLastIndex(({ text }) => text) + 1);
  let isProse = false;
  for (const [index, joined] of lines.entries()) {
    const line = startLine + index;
    for (const text of joined.split(SOFT_BREAK)) {
      const kind = HEADING.exec(text)?.[1];
      if (kind) {
        dropBlankEnd();
        isProse = kind === "markdown" || kind === "raw";
        rows.push({ line, text: kind, kind: "cell-heading" });
      } else if (isProse) rows.push({ line, text: text.slice(2), kind: "cell-prose" });
      else if (text || rows.length) rows.push({ line, text });
    }
  }
  dropBlankEnd();
  return rows;
}
