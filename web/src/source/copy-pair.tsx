/** Renders two copies of a block side by side, with their differences marked. On a phone, one is above the other. */
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { ASKING } from "../components/ask";
import { nodeHref, Path } from "../components/node-link";
import type { Envelope, Result } from "../engine/engine";
import { describeSpan } from "../format";
import type { Copy, Span } from "../model";
import { useAnswer } from "../state/answers";
import { copyLines, differs, pairCopies } from "./copy-rows";
import { colour } from "./diff-colours";
import { drawCode } from "./diff-lines";
import type { DiffLine, Pair, Side } from "./diff-rows";
import { MissingSource } from "./missing-source";

const FIRST_ROWS = 16;
const MOST_ROWS_OF_EDITS = 40;
const AROUND_AN_EDIT = 6;
const SIDES = ["old", "new"] as const;
const NO_EDITS: Span[] = [];

type Source = Envelope<Result<"source.get">>;

/** Link to a copy's lines. */
export function CopyLink({ copy }: { copy: Copy }) {
  return (
    <a class="node-link copy-link" href={nodeHref({ id: copy.file }, copy.startLine)}>
      <Path path={copy.path} />
      <span class="hint nowrap">{describeSpan(copy)}</span>
      {copy.symbol && <code class="clip">{copy.symbol.name}</code>}
    </a>
  );
}

/** Return a copy's lines, or undefined unless the report holds all of them. */
function linesOf(source: Source, { startLine, endLine }: Copy, side: Side): DiffLine[] | undefined {
  const held = source.ok && source.data.windows.find((at) => at.startLine <= startLine && endLine <= at.endLine);
  if (!held) return undefined;
  const texts = held.text.split("\n").slice(startLine - held.startLine, endLine - held.startLine + 1);
  return copyLines(texts, side, startLine);
}

function compare(copies: Record<Side, Copy>, sources: Record<Side, Source>) {
  const lines = { old: linesOf(sources.old, copies.old, "old"), new: linesOf(sources.new, copies.new, "new") };
  const pieces = new Map(
    SIDES.flatMap((side) => {
      const source = sources[side];
      return [...colour(lines[side] ?? [], copies[side].path, source.ok ? source.data.language : undefined)];
    }),
  );
  const alone = SIDES.flatMap((side) => (lines[side] ?? []).map((line): Pair => ({ [side]: line })));
  const pairs = lines.old && lines.new ? pairCopies(lines.old, lines.new) : alone;
  return { pairs, pieces, missing: SIDES.filter((side) => !lines[side]) };
}

function Missing({ source, copy }: { source: Source; copy: Copy }) {
  if (!source.ok) return <p class="empty">{source.error}</p>;
  return <MissingSource reason={source.data.missing ?? "not-in-export"} node={source.data.node} span={copy} />;
}

interface Props {
  left: Copy;
  right: Copy;
  /** What to show before each copy's link. */
  labels: [ComponentChildren, ComponentChildren];
  /** The edited lines of the left copy. At first, only the rows around them are shown. */
  edits?: Span[];
}

function Rows({ left, right, edits = NO_EDITS, sources }: Omit<Props, "labels"> & { sources: Record<Side, Source> }) {
  const copies = { old: left, new: right };
  const [isWhole, setIsWhole] = useState(false);
  const { pairs, pieces, missing } = useMemo(() => compare(copies, sources), [left, right, sources.old, sources.new]);
  const isEdited = ({ old: { old: line = 0 } = {} }: { old?: Partial<DiffLine> }) =>
    edits.some(({ startLine, endLine }) => startLine <= line && line <= endLine);
  const [firstEdit, lastEdit] = [pairs.findIndex(isEdited), pairs.findLastIndex(isEdited)];
  const from = Math.max(0, firstEdit - AROUND_AN_EDIT);
  const to = firstEdit < 0 ? FIRST_ROWS : Math.min(from + MOST_ROWS_OF_EDITS, lastEdit + AROUND_AN_EDIT + 1);
  const shown = isWhole || pairs.length - (to - from) <= AROUND_AN_EDIT ? pairs : pairs.slice(from, to);

  function drawLine(pair: Pair, side: Side) {
    const line = pair[side];
    if (!line) return <div class="line absent" />;
    const isDifferent = missing.length === 0 && differs(pair);
    const state = side === "old" && isEdited(pair) ? "edited" : isDifferent ? "differs" : undefined;
    return (
      <div class="line" data-copy={state}>
        <span class="line-number">{line[side]}</span>
        <span class="line-sign">{state && (state === "edited" ? "▸" : "≠")}</span>
        {drawCode(line, pieces.get(line))}
      </div>
    );
  }
  const notice = (side: Side) => missing.includes(side) && <Missing source={sources[side]} copy={copies[side]} />;
  return (
    <>
      {missing.length > 0 && (
        <div class="line-pair">
          <div>{notice("old")}</div>
          <div>{notice("new")}</div>
        </div>
      )}
      {shown.map((pair) => (
        <div class="line-pair">{SIDES.map((side) => drawLine(pair, side))}</div>
      ))}
      {missing.length < SIDES.length && (
        <div class="diff-gap copy-foot">
          {shown.length < pairs.length && (
            <button type="button" onClick={() => setIsWhole(true)}>
              Show both in full
            </button>
          )}
          {firstEdit >= 0 && <span>▸ marks an edit, or the line after a deletion.</span>}
          {missing.length === 0 && (
            <span>{pairs.some(differs) ? "≠ marks a line that differs." : "The two are the same."}</span>
          )}
        </div>
      )}
    </>
  );
}

export function CopyPair({ labels, ...props }: Props) {
  const { left, right } = props;
  const [old, now] = [useAnswer("source.get", { id: left.file }), useAnswer("source.get", { id: right.file })];
  return (
    <div class="source diff copy-pair" aria-busy={!old || !now}>
      <div class="line-pair">
        {[left, right].map((copy, index) => (
          <div class="copy-head">
            {labels[index]}
            <CopyLink copy={copy} />
          </div>
        ))}
      </div>
      {old && now ? (
        <Rows key={[left.file, left.startLine].join()} {...props} sources={{ old, new: now }} />
      ) : (
        <p class="waiting copy-foot">{ASKING}</p>
      )}
    </div>
  );
}
