import { useMemo } from "preact/hooks";
import { useTopFirst } from "../components/use-top-first";
import type { Span } from "../model";
import { highlight } from "./highlight";
import { tokens } from "./tokens";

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
}

const FIRST_LINES = 80;
const BLOCK_LINES = 200;

export function SourceLines({
  path,
  text,
  startLine,
  marked = [],
  chosenLine,
  restartAt = startLine,
  lineHref,
}: Props) {
  const plain = useMemo(() => text.split(/\r?\n/), [text]);
  const shown = useTopFirst(plain, chosenLine ? plain.length : FIRST_LINES);
  const highlighted = useMemo(() => highlight(shown, path, restartAt - startLine), [shown, path, startLine, restartAt]);
  const lines = highlighted.map((pieces, index) => {
    const line = startLine + index;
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
  const blocks = Array.from({ length: Math.ceil(lines.length / BLOCK_LINES) }, (_, block) =>
    lines.slice(block * BLOCK_LINES, (block + 1) * BLOCK_LINES),
  );
  return (
    <div class="source">
      {blocks.map((block) => (
        <div class="source-block" style={`--lines:${block.length}`}>
          {block}
        </div>
      ))}
    </div>
  );
}
