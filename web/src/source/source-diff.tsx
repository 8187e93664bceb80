/** Renders one file's hunks, and the unchanged lines between them that the reader asks for. */
import { useMemo, useState } from "preact/hooks";
import { count, formatNumber } from "../format";
import type { FileDiff } from "../model";
import { colour } from "./diff-colours";
import { AnnotationIndex, type Annotations, type Drawing, drawRun } from "./diff-lines";
import {
  type DiffLine,
  type Gap,
  gapsOf,
  linesOfGap,
  numberedLines,
  runsOf,
  type Side,
  unchangedRun,
} from "./diff-rows";
import { isNotebook } from "./notebook";

/** The number of a file's lines that are drawn at first. Each request for more multiplies it. */
export const FIRST_LINES = 600;
const GROWTH = 5;
const STEP = 20;
/** A comment or a string that is open at the last line drawn is recognised if it ends within this many lines. */
const LOOKAHEAD = 200;

interface GapProps {
  gap: Gap;
  /** The gap's lines, if the source is held. */
  lines?: DiffLine[];
  /** The name of the symbol that the next hunk changes. */
  within?: string | null;
  isFirst: boolean;
  isLast: boolean;
  isOpen: boolean;
  drawing: Drawing;
}

function GapRows({ gap, lines = [], within, isFirst, isLast, isOpen, drawing }: GapProps) {
  const [[top, bottom], setShown] = useState<[number, number]>([0, 0]);
  const hidden = isOpen && lines.length ? 0 : gap.length - top - bottom;
  if (hidden <= 0) return <>{drawRun(unchangedRun(lines), drawing)}</>;
  const button = (label: string, title: string, shown: [number, number]) => (
    <button type="button" title={title} onClick={() => setShown(shown)}>
      {label}
    </button>
  );
  const inSteps = lines.length > 0 && hidden > 2 * STEP;
  return (
    <>
      {drawRun(unchangedRun(lines.slice(0, top)), drawing)}
      <div class="diff-gap">
        {lines.length > 0 ? (
          button(`Show ${count(hidden, "unchanged line")}`, "", [gap.length, 0])
        ) : (
          <span>{count(hidden, "unchanged line")}</span>
        )}
        {inSteps && !isFirst && button(`↓ ${STEP}`, `Show the next ${STEP} lines`, [top + STEP, bottom])}
        {inSteps && !isLast && button(`↑ ${STEP}`, `Show the previous ${STEP} lines`, [top, bottom + STEP])}
        {within && !bottom && <code class="clip">{within}</code>}
      </div>
      {drawRun(unchangedRun(lines.slice(lines.length - bottom)), drawing)}
    </>
  );
}

interface Props {
  diff: FileDiff;
  /** The lines of the new version that are held, by their number less 1. */
  source: (string | undefined)[];
  language?: string | null;
  annotations: Annotations;
  split: boolean;
  /** Whether to highlight the syntax, which can wait until the file nears the viewport. */
  highlighted: boolean;
  /** A line that must be drawn. */
  wanted?: { side: Side; line: number };
}

/** Return the first `length` lines of the hunks. */
function cut(hunks: DiffLine[][], length: number): DiffLine[][] {
  let left = length;
  return hunks.flatMap((lines) => {
    const kept = lines.slice(0, Math.max(0, left));
    left -= lines.length;
    return kept.length ? [kept] : [];
  });
}

export function SourceDiff({ diff, source, language, annotations, split, highlighted, wanted }: Props) {
  const all = useMemo(() => numberedLines(diff), [diff]);
  const flat = useMemo(() => all.flat(), [all]);
  const [asked, setAsked] = useState(FIRST_LINES);
  const wantedIndex = wanted ? flat.findLastIndex((line) => (line[wanted.side] ?? Number.NaN) <= wanted.line) : 0;
  const enough = Math.max(asked, wantedIndex + FIRST_LINES / 2);
  const length = flat.length > enough * 1.2 ? enough : flat.length;

  const index = useMemo(() => new AnnotationIndex(annotations), [annotations]);
  const hunks = useMemo(() => {
    const isMoved = (line: DiffLine) => index.marksOn(line).includes("moved");
    return cut(all, length).map((lines) => ({ lines, runs: runsOf(lines, isMoved) }));
  }, [all, length, index]);
  const gaps = useMemo(
    () => gapsOf(diff.hunks, diff.newLineCount ?? 0).map((gap) => ({ gap, lines: linesOfGap(gap, source) })),
    [diff, source],
  );
  const pieces = useMemo(() => {
    const known = cut(all, length + LOOKAHEAD).flatMap((lines, number) => [...(gaps[number]?.lines ?? []), ...lines]);
    const rest = length === flat.length ? (gaps.at(-1)?.lines ?? []) : [];
    return colour(highlighted ? [...known, ...rest] : [], diff.path, language);
  }, [all, length, gaps, highlighted, language]);
  const openGap = gaps.findIndex(({ gap }) => {
    const offset = wanted ? wanted.line - gap[wanted.side] : -1;
    return offset >= 0 && offset < gap.length;
  });

  return useMemo(() => {
    const drawing = { annotations: index, pieces, split };
    function drawGap(number: number) {
      const found = gaps[number];
      // Most lines between a notebook's hunks are outputs, which need not be unchanged.
      if (isNotebook(diff.path)) {
        const hunk = diff.hunks[number];
        // Each line of code has a hunk of its own if several share a line of the file.
        if (hunk?.newStart === diff.hunks[number - 1]?.newStart) return null;
        return hunk && <div class="diff-gap">{hunk.within ? <code class="clip">{hunk.within}</code> : "⋯"}</div>;
      }
      const place = { isFirst: number === 0, isLast: number === all.length, isOpen: number === openGap };
      return found && <GapRows {...found} {...place} within={diff.hunks[number]?.within} drawing={drawing} />;
    }
    const next = Math.min(flat.length, length * GROWTH);
    return (
      <div class={split ? "source diff split" : "source diff"}>
        {hunks.map(({ runs }, number) => (
          <div key={number}>
            {drawGap(number)}
            {runs.map((run) => drawRun(run, drawing))}
          </div>
        ))}
        {length === flat.length ? (
          drawGap(all.length)
        ) : (
          <div class="diff-gap diff-more">
            <span>
              The diff goes on for <b>{count(flat.length - length, "line")}</b>.
            </span>
            <button type="button" onClick={() => setAsked(next)}>
              {next === flat.length ? "Show the rest" : `Show ${formatNumber(next - length)} more`}
            </button>
          </div>
        )}
      </div>
    );
  }, [hunks, gaps, pieces, split, openGap]);
}
