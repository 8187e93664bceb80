/** Lays the hunks of a diff out as rows: it pairs deleted lines with their replacements, and finds the changed words. */
import { diffArrays } from "diff";
import type { FileDiff, Hunk } from "../model";

export type Side = "old" | "new";
/** The offsets at which a part of a line starts and ends. */
export type Stretch = [from: number, to: number];

/** One line, with its number on each side that has it. */
export interface DiffLine {
  old?: number;
  new?: number;
  text: string;
  /** The words that differ from the line that it replaces, or that replaces it. */
  changed?: Stretch[];
  /** What is unusual about the way in which a changed line ends. */
  ending?: string;
  /** The sides on which an earlier line has the same number, as in a minified notebook. */
  repeats?: Side[];
}

/** Lines side by side. An unchanged line is on both sides. */
export type Pair = Partial<Record<Side, DiffLine>>;

/** A run of lines that are all unchanged or all changed. */
export interface Run {
  /** The lines in the order of a unified diff. */
  lines: DiffLine[];
  pairs: Pair[];
}

/** The unchanged lines before a hunk, or after the last. */
export interface Gap {
  old: number;
  new: number;
  length: number;
}

export const isUnchanged = (line: DiffLine) => line.old !== undefined && line.new !== undefined;

const MIN_SIMILARITY = 0.5;
/** Pairing lines takes time with the product of their numbers, and comparing words with the square of the edits. */
const MAX_COMPARISONS = 20_000;
const MAX_WORD_EDITS = 200;

/** Matches the characters that draw nothing, or that reorder the text around them and so can disguise code. */
const INVISIBLE = /[^\P{Cc}\t]|[\u200b\u202a-\u202e\u2028\u2029\u2066-\u2069\ufeff]/gu;

/** Return a line as it is shown: without the carriage return at its end, and with invisible characters spelled out. */
export function readable(line: string): string {
  const spell = (character: string) => `‹U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`;
  return line.replace(/\r$/, "").replace(INVISIBLE, spell);
}

const split = (text: string) => text.match(/[\p{L}\p{N}_]+|\s+|./gsu) ?? [];

/** Return the stretches of each text that the other lacks. Two that only white space separates are joined. */
export function changedWords(before: string, after: string): Record<Side, Stretch[]> {
  const found: Record<Side, Stretch[]> = { old: [], new: [] };
  const offsets = { old: 0, new: 0 };
  const edits = diffArrays(split(before), split(after), { maxEditLength: MAX_WORD_EDITS }) ?? [];
  for (const { value, added, removed } of edits) {
    const { length } = value.join("");
    if (added || removed) {
      const [side, text] = added ? (["new", after] as const) : (["old", before] as const);
      const last = found[side].at(-1);
      if (last && !text.slice(last[1], offsets[side]).trim()) last[1] = offsets[side] + length;
      else found[side].push([offsets[side], offsets[side] + length]);
    }
    if (!added) offsets.old += length;
    if (!removed) offsets.new += length;
  }
  return found;
}

const wordsOf = ({ text }: DiffLine) => new Set(split(text).filter((word) => word.trim()));
const sizeOf = (words: Iterable<string>) => [...words].reduce((size, word) => size + word.length, 0);

/** Return the share of two lines' characters that are in words which both have. */
function similarity(a: Set<string>, b: Set<string>, size: number): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared += word.length;
  return size ? (2 * shared) / size : MIN_SIMILARITY;
}

/**
 * Return the indexes of the deleted and added lines that are versions of each other. The pairs keep their order, and
 * have the greatest sum of similarities, which is found as for a longest common subsequence.
 */
export function counterparts(deleted: DiffLine[], added: DiffLine[]): [number, number][] {
  const measure = (line: DiffLine) => ({ words: wordsOf(line), size: sizeOf(wordsOf(line)) });
  const [before, after] = [deleted.map(measure), added.map(measure)];
  const score = (i: number, j: number) => {
    const [a, b] = [before[i], after[j]];
    const share = a && b ? similarity(a.words, b.words, a.size + b.size) : 0;
    return share >= MIN_SIMILARITY ? share : 0;
  };
  if (deleted.length * added.length > MAX_COMPARISONS) return deleted.flatMap((_, i) => (score(i, i) ? [[i, i]] : []));
  const width = added.length + 1;
  const table = new Float64Array((deleted.length + 1) * width);
  const best = (i: number, j: number) => table[i * width + j] ?? 0;
  for (let i = deleted.length - 1; i >= 0; i--)
    for (let j = added.length - 1; j >= 0; j--)
      table[i * width + j] = Math.max(best(i + 1, j), best(i, j + 1), score(i, j) + best(i + 1, j + 1));
  const pairs: [number, number][] = [];
  for (let [i, j] = [0, 0]; i < deleted.length && j < added.length; ) {
    if (score(i, j) && best(i, j) === score(i, j) + best(i + 1, j + 1)) pairs.push([i++, j++]);
    else if (best(i, j) === best(i + 1, j)) i++;
    else j++;
  }
  return pairs;
}

function changedRun(lines: DiffLine[], isMoved: (line: DiffLine) => boolean): Run {
  const [deleted, added] = [lines.filter((line) => line.old), lines.filter((line) => line.new)];
  const [stayedOld, stayedNew] = [deleted.filter((line) => !isMoved(line)), added.filter((line) => !isMoved(line))];
  const pairs: Pair[] = [];
  let [i, j] = [0, 0];
  function fillUpTo(oldEnd: number, newEnd: number) {
    while (i < oldEnd || j < newEnd)
      pairs.push({ old: i < oldEnd ? deleted[i++] : undefined, new: j < newEnd ? added[j++] : undefined });
  }
  for (const [oldIndex, newIndex] of counterparts(stayedOld, stayedNew)) {
    const [before, after] = [stayedOld[oldIndex], stayedNew[newIndex]] as [DiffLine, DiffLine];
    ({ old: before.changed, new: after.changed } = changedWords(before.text, after.text));
    fillUpTo(deleted.indexOf(before, i), added.indexOf(after, j));
    fillUpTo(i + 1, j + 1);
  }
  fillUpTo(deleted.length, added.length);
  return { lines, pairs };
}

export const unchangedRun = (lines: DiffLine[]): Run => ({
  lines,
  pairs: lines.map((line) => ({ old: line, new: line })),
});

/** Split a hunk's lines into runs. A line that moved is nobody's counterpart. */
export function runsOf(lines: DiffLine[], isMoved: (line: DiffLine) => boolean = () => false): Run[] {
  const groups: DiffLine[][] = [];
  for (const line of lines) {
    const last = groups.at(-1);
    if (last?.[0] && isUnchanged(last[0]) === isUnchanged(line)) last.push(line);
    else groups.push([line]);
  }
  return groups.map((group) => (group.every(isUnchanged) ? unchangedRun(group) : changedRun(group, isMoved)));
}

/** Compare a line's numbers with the last ones of each side, and bring those up to date. */
function markRepeats(line: DiffLine, last: Partial<Record<Side, number>>) {
  for (const side of ["old", "new"] as const) {
    if (line[side] && line[side] === last[side]) line.repeats = [...(line.repeats ?? []), side];
    last[side] = line[side] ?? last[side];
  }
}

/** Return the numbered lines of each hunk. CRLF is pointed out only where a diff has lines with and without it. */
export function numberedLines(diff: FileDiff): DiffLine[][] {
  const hasBareLines = diff.hunks.some((hunk) => hunk.lines.slice(0, -1).some((line) => !line.endsWith("\r")));
  const lastBare = {
    old: diff.oldLacksFinalNewline && diff.oldLineCount,
    new: diff.newLacksFinalNewline && diff.newLineCount,
  };
  const last: Partial<Record<Side, number>> = {};
  return diff.hunks.map((hunk) => {
    let [before, after] = [hunk.oldStart, hunk.newStart];
    return hunk.lines.map((written) => {
      const line: DiffLine = { text: readable(written.slice(1).replace(written[0] === " " ? /^\ufeff/ : /^$/, "")) };
      if (written[0] !== "+") line.old = before++;
      if (written[0] !== "-") line.new = after++;
      markRepeats(line, last);
      if (isUnchanged(line)) return line;
      if (line.old === lastBare.old || line.new === lastBare.new) line.ending = "no final newline";
      else if (hasBareLines && written.endsWith("\r")) line.ending = "CRLF";
      return line;
    });
  });
}

/** Return the gap before each hunk, and then the one after the last. A gap may be empty. */
export function gapsOf(hunks: Hunk[], newLineCount: number): Gap[] {
  let next = { old: 1, new: 1 };
  const gaps = hunks.map(({ oldStart, oldLines, newStart, newLines }) => {
    // An empty range is named by the line before it.
    const start = { old: oldStart + Number(!oldLines), new: newStart + Number(!newLines) };
    const gap = { ...next, length: start.new - next.new };
    next = { old: start.old + oldLines, new: start.new + newLines };
    return gap;
  });
  return [...gaps, { ...next, length: newLineCount + 1 - next.new }];
}

/** Return the lines of a gap, or undefined unless the source has all of them. Its index is the line's number less 1. */
export function linesOfGap(gap: Gap, source: (string | undefined)[]): DiffLine[] | undefined {
  const texts = Array.from({ length: gap.length }, (_, offset) => source[gap.new - 1 + offset]);
  if (texts.includes(undefined)) return undefined;
  return texts.map((text = "", offset) => ({ old: gap.old + offset, new: gap.new + offset, text: readable(text) }));
}
