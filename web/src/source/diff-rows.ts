/** Turns two versions of a text into the rows of a unified diff. The `diff` package finds the edits. */
import { diffArrays } from "diff";

/** One line, as indexes into the two versions. A removed line has no `after`, and an added one has no `before`. */
export interface DiffRow {
  before?: number;
  after?: number;
}

/** The search takes time with the square of the number of edits, so it gives up after this many. */
const MAX_EDITS = 4000;
const CONTEXT_LINES = 3;

/** Return the lengths of the common prefix and the common suffix of two sequences. The two never overlap. */
export function commonEnds(a: string[], b: string[]): [prefix: number, suffix: number] {
  const shorter = Math.min(a.length, b.length);
  let [prefix, suffix] = [0, 0];
  while (prefix < shorter && a[prefix] === b[prefix]) prefix++;
  while (prefix + suffix < shorter && a.at(-1 - suffix) === b.at(-1 - suffix)) suffix++;
  return [prefix, suffix];
}

/**
 * Return the diff with the fewest removed and added lines. Removed lines come before the lines that replace them.
 * Past `MAX_EDITS`, everything between the common prefix and suffix is shown as replaced.
 */
export function diffRows(before: string[], after: string[]): DiffRow[] {
  const [prefix, suffix] = commonEnds(before, after);
  const [oldLines, newLines] = [
    before.slice(prefix, before.length - suffix),
    after.slice(prefix, after.length - suffix),
  ];
  const edits = diffArrays(oldLines, newLines, { maxEditLength: MAX_EDITS }) ?? [
    { count: oldLines.length, added: false, removed: true },
    { count: newLines.length, added: true, removed: false },
  ];
  const unchanged = (count: number) => ({ count, added: false, removed: false });
  let [oldIndex, newIndex] = [0, 0];
  return [unchanged(prefix), ...edits, unchanged(suffix)].flatMap(({ count, added, removed }) =>
    Array.from({ length: count }, () => ({
      ...(!added && { before: oldIndex++ }),
      ...(!removed && { after: newIndex++ }),
    })),
  );
}

export const isUnchanged = (row: DiffRow) => row.before !== undefined && row.after !== undefined;

/** Pair each removed line with its replacement, in both directions, wherever n lines were replaced by n lines. */
export function counterparts(rows: DiffRow[]): Map<DiffRow, DiffRow> {
  const pairs = new Map<DiffRow, DiffRow>();
  let run: DiffRow[] = [];
  // The extra unchanged row ends the last run of edits.
  for (const row of [...rows, { before: 0, after: 0 }]) {
    if (!isUnchanged(row)) {
      run.push(row);
      continue;
    }
    const added = run.filter(({ before }) => before === undefined);
    if (added.length * 2 === run.length)
      for (const [index, now] of added.entries()) pairs.set(now, run[index] as DiffRow).set(run[index] as DiffRow, now);
    run = [];
  }
  return pairs;
}

interface Block {
  rows: DiffRow[];
  /** Whether the rows are far enough from every edit to be hidden. */
  foldable: boolean;
}

/** Split a diff into blocks to show and blocks to fold. The first line and very short blocks are never folded. */
export function splitIntoBlocks(rows: DiffRow[]): Block[] {
  const blocks: Block[] = [];
  for (const [index, row] of rows.entries()) {
    const context = rows.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
    const foldable = index > 0 && context.every(isUnchanged);
    const last = blocks.at(-1);
    if (last?.foldable === foldable) last.rows.push(row);
    else blocks.push({ rows: [row], foldable });
  }
  return blocks.map(({ rows, foldable }) => ({ rows, foldable: foldable && rows.length > CONTEXT_LINES }));
}
