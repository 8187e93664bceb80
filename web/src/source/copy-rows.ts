/** Lays two copies of a block out side by side, and finds the words in which they differ. */
import { diffArrays } from "diff";
import { changedWords, type DiffLine, type Pair, readable, runsOf } from "./diff-rows";

/** Beyond this many differing lines, the copies are shown without being aligned. */
const MAX_LINE_EDITS = 2000;

/** Return numbered lines without the indentation that they all have, since copies often sit at different depths. */
export function copyLines(texts: string[], side: "old" | "new", startLine: number): DiffLine[] {
  const lines = texts.map(readable);
  const indent = lines.reduce((least, text) => (text.trim() ? Math.min(least, text.search(/\S/)) : least), Infinity);
  return lines.map((text, offset) => ({ [side]: startLine + offset, text: text.slice(indent) }));
}

const withoutSpace = (text: string) => text.replace(/\s+/g, "");
const outline = ({ text }: DiffLine) => withoutSpace(text.replace(/[\p{L}\p{N}_]+/gu, "x"));

/** Return whether a row's sides differ in more than white space. */
export const differs = (pair: Pair) => withoutSpace(pair.old?.text ?? "") !== withoutSpace(pair.new?.text ?? "");

/** Pair the lines that have the same key, and leave each stretch between them to `rest`. */
function alignBy(
  key: (line: DiffLine) => string,
  [left, right]: [DiffLine[], DiffLine[]],
  rest: (sides: [DiffLine[], DiffLine[]]) => Pair[],
): Pair[] {
  const pairs: Pair[][] = [];
  let [i, j, fromI, fromJ] = [0, 0, 0, 0];
  const edits = diffArrays(left.map(key), right.map(key), { maxEditLength: MAX_LINE_EDITS }) ?? [];
  for (const { count, added, removed } of edits) {
    if (!added && !removed) {
      pairs.push(rest([left.slice(fromI, i), right.slice(fromJ, j)]));
      pairs.push(left.slice(i, i + count).map((line, offset) => ({ old: line, new: right[j + offset] })));
      [fromI, fromJ] = [i + count, j + count];
    }
    if (!added) i += count;
    if (!removed) j += count;
  }
  return [...pairs, rest([left.slice(fromI), right.slice(fromJ)])].flat();
}

/** Pair equal lines first, then those that differ only in their words, and then those that are merely similar. */
export function pairCopies(left: DiffLine[], right: DiffLine[]): Pair[] {
  const similar = (sides: DiffLine[][]) => runsOf(sides.flat()).flatMap((run) => run.pairs);
  const renamed = (sides: [DiffLine[], DiffLine[]]) => alignBy(outline, sides, similar);
  // Short lines such as a closing brace are equal by chance, so copies with one outline are paired line by line.
  const isParallel = left.map(outline).join("\n") === right.map(outline).join("\n");
  const pairs = isParallel ? renamed([left, right]) : alignBy(({ text }) => withoutSpace(text), [left, right], renamed);
  for (const pair of pairs)
    if (pair.old && pair.new && differs(pair))
      ({ old: pair.old.changed, new: pair.new.changed } = changedWords(pair.old.text, pair.new.text));
  return pairs;
}
