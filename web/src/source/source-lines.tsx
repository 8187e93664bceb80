import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Span } from "../model";
import { highlighter } from "./highlight";
import { CostCell, costLevel, costsByLine, type LineCost } from "./line-costs";
import type { LineStates } from "./line-coverage";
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
  const element = useRef<HTMLDivElement>(null);
  const [isNear, setIsNear] = useState(eager);
  useEffect(() => {
    if (isNear || !element.current) return;
    const fill = () => setIsNear(true);
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && fill(), {
      rootMargin: "100% 0px",
    });
    observer.observe(element.current);
    addEventListener("beforeprint", fill);
    return () => {
      observer.disconnect();
      removeEventListener("beforeprint", fill);
    };
  }, [isNear]);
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
  const plain = useMemo(() => text.split(/\r?\n/), [text]);
  const highlight = useMemo(() => highlighter(plain, path, restartAt - startLine), [plain, path, startLine, restartAt]);
  const costs = useMemo(() => costsByLine(lineCosts ?? []), [lineCosts]);

  function drawLines(from: number) {
    return highlight(from, from + BLOCK_LINES).map((pieces, index) => {
      const line = startLine + from + index;
      const isMarked = marked.some((span) => span.startLine <= line && line <= span.endLine);
      const state = coverage?.get(line);
      return (
        <div
          key={line}
          class={["line", isMarked && "marked", state && `mark-${state.kind}`].filter(Boolean).join(" ")}
          data-line={line}
          data-chosen={(!!chosenLine && chosenLine <= line && line <= lastChosenLine) || undefined}
          data-cost={costLevel(costs.get(line))}
          aria-current={line === chosenLine || undefined}
        >
          <a class="line-number" href={lineHref?.(line)} tabIndex={-1} title={state?.title}>
            {line}
          </a>
          {costs.size > 0 && <CostCell costs={costs.get(line)} />}
          <code>{tokens(pieces)}</code>
        </div>
      );
    });
  }

  const starts = Array.from({ length: Math.ceil(plain.length / BLOCK_LINES) }, (_, block) => block * BLOCK_LINES);
  const isByChosen = (from: number) =>
    !!chosenLine && Math.abs(startLine + from + BLOCK_LINES / 2 - chosenLine) <= 1.5 * BLOCK_LINES;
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
