import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Span } from "../model";
import { highlighter } from "./highlight";
import { CostCell, costLevel, costsByLine, type LineCost } from "./line-costs";
import type { LineStates } from "./line-coverage";
import { useHasBeenNear } from "./near";
import { cellRows, isNotebook, type Row } from "./notebook";
import { tokens } from "./tokens";

export const FIRST_LINES = 80;
const BLOCK_LINES = 40;

interface BlockProps {
  plain: string[];
  /** Whether the block is highlighted from the start. */
  eager: boolean;
  children: () => ComponentChildren;
}

/**
 * Render a block of lines. It stays plain text, which can be searched and copied, until it nears the viewport or is
 * printed.
 */
function Block({ plain, eager, children }: BlockProps) {
  const [element, isNear] = useHasBeenNear<HTMLDivElement>(eager);
  const isFull = eager || isNear;
  return (
    <div ref={element} class={isFull ? undefined : "source-far"} style={`--lines:${plain.length}`}>
      {isFull ? (
        children()
      ) : (
        <div class="line">
          <span class="line-number" />
          <code>{`${plain.join("\n")}\n`}</code>
        </div>
      )}
    </div>
  );
}

interface Props {
  path: string;
  language?: string | null;
  text: string;
  startLine: number;
  marked?: Span[];
  /** The costs to show in a gutter. Without any, there is no gutter. */
  lineCosts?: LineCost[] | null;
  /** The coverage to show in the gutter. */
  coverage?: LineStates;
  /** The line that the URL points at. */
  chosenLine?: number;
  /** The end of the range, if the URL points at several lines. */
  lastChosenLine?: number;
  /** A line known to be outside any string or comment, such as the first of a function. */
  restartAt?: number;
  /** Return the link for a line number. */
  lineHref?: (line: number) => string;
  /** The number of lines that are likely to be visible at first. */
  firstLines?: number;
}

export function SourceLines({
  path,
  language,
  text,
  startLine,
  marked = [],
  lineCosts,
  coverage,
  chosenLine,
  lastChosenLine = 0,
  restartAt = startLine,
  lineHref,
  firstLines = FIRST_LINES,
}: Props) {
  const rows = useMemo((): Row[] => {
    const lines = text.split(/\r?\n/);
    return isNotebook(path)
      ? cellRows(lines, startLine)
      : lines.map((text, index) => ({ line: startLine + index, text }));
  }, [text, path, startLine]);
  const plain = useMemo(() => rows.map(({ text }) => text), [rows]);
  const rowsAbove = (line: number) => rows.findLastIndex((row) => row.line < line) + 1;
  const highlight = useMemo(() => {
    const code = rows.map(({ text, kind }) => (kind ? "" : text));
    return highlighter(code, path, rowsAbove(restartAt), language);
  }, [rows, restartAt, language]);
  const costs = useMemo(() => costsByLine(lineCosts ?? []), [lineCosts]);

  function drawLines(from: number) {
    return highlight(from, from + BLOCK_LINES).map((pieces, index) => {
      const { line, text, kind } = rows[from + index] as Row;
      const isFirstOfLine = rows[from + index - 1]?.line !== line;
      const cost = isFirstOfLine ? costs.get(line) : undefined;
      const isMarked = marked.some((span) => span.startLine <= line && line <= span.endLine);
      const state = coverage?.get(line);
      return (
        <div
          key={index}
          class={["line", kind, isMarked && "marked", state && `mark-${state.kind}`].filter(Boolean).join(" ")}
          data-line={line}
          data-chosen={(!!chosenLine && chosenLine <= line && line <= lastChosenLine) || undefined}
          data-cost={costLevel(cost)}
          aria-current={line === chosenLine || undefined}
        >
          <a class="line-number" href={lineHref?.(line)} tabIndex={-1} title={state?.title}>
            {isFirstOfLine && line}
          </a>
          {costs.size > 0 && <CostCell costs={cost} />}
          <code>{kind ? text : tokens(pieces)}</code>
        </div>
      );
    });
  }

  const starts = Array.from({ length: Math.ceil(plain.length / BLOCK_LINES) }, (_, block) => block * BLOCK_LINES);
  const isHeld = !!chosenLine && startLine <= chosenLine && chosenLine <= (rows.at(-1)?.line ?? 0);
  const chosenRow = isHeld ? rowsAbove(chosenLine) : Number.NaN;
  const isByChosen = (from: number) => Math.abs(from + BLOCK_LINES / 2 - chosenRow) <= 1.5 * BLOCK_LINES;
  return (
    <div class={costs.size ? "source with-costs" : "source"}>
      {starts.map((from) => (
        <Block key={from} plain={plain.slice(from, from + BLOCK_LINES)} eager={from < firstLines || isByChosen(from)}>
          {() => drawLines(from)}
        </Block>
      ))}
    </div>
  );
}
