import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Span } from "../model";
import { highlighter } from "./highlight";
import { tokens } from "./tokens";

export const FIRST_LINES = 80;
const BLOCK_LINES = 40;

interface BlockProps {
  plain: string[];
  /** It is drawn in full from the start. */
  eager: boolean;
  children: () => ComponentChildren;
}

/** Plain text, which the browser can search and copy, until it nears the window or is printed. */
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
  /** The line that the URL points at. */
  chosenLine?: number;
  /** A line known to be outside any string or comment, such as the first of a function. */
  restartAt?: number;
  /** Makes each line number a link. */
  lineHref?: (line: number) => string;
  /** How many lines are likely to be in sight at first. */
  firstLines?: number;
}

export function SourceLines({
  path,
  text,
  startLine,
  marked = [],
  chosenLine,
  restartAt = startLine,
  lineHref,
  firstLines = FIRST_LINES,
}: Props) {
  const plain = useMemo(() => text.split(/\r?\n/), [text]);
  const highlight = useMemo(() => highlighter(plain, path, restartAt - startLine), [plain, path, startLine, restartAt]);

  function drawLines(from: number) {
    return highlight(from, from + BLOCK_LINES).map((pieces, index) => {
      const line = startLine + from + index;
      const isMarked = marked.some((span) => span.startLine <= line && line <= span.endLine);
      return (
        <div
          key={line}
          class={isMarked ? "line marked" : "line"}
          data-line={line}
          aria-current={line === chosenLine || undefined}
        >
          <a class="line-number" href={lineHref?.(line)} tabIndex={-1}>
            {line}
          </a>
          <code>{tokens(pieces)}</code>
        </div>
      );
    });
  }

  const starts = Array.from({ length: Math.ceil(plain.length / BLOCK_LINES) }, (_, block) => block * BLOCK_LINES);
  const isByChosen = (from: number) =>
    !!chosenLine && Math.abs(startLine + from + BLOCK_LINES / 2 - chosenLine) <= 1.5 * BLOCK_LINES;
  return (
    <div class="source">
      {starts.map((from) => (
        <Block key={from} plain={plain.slice(from, from + BLOCK_LINES)} eager={from < firstLines || isByChosen(from)}>
          {() => drawLines(from)}
        </Block>
      ))}
    </div>
  );
}
