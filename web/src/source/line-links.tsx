import { useState } from "preact/hooks";
import { nodeHref } from "../components/node-link";
import type { Result } from "../engine/engine";

const LISTED = 3;

export function windowAt(source: Result<"source.get"> | undefined, line: number) {
  return source?.windows.find(({ startLine, endLine }) => startLine <= line && line <= endLine);
}

/** Link to lines on the page of the node `id`. If the report lacks one, that page says why and links to the forge. */
export function LineLinks({ id, lines, verb }: { id: string; lines: number[]; verb?: string }) {
  const [isWhole, setWhole] = useState(false);
  // A button for one more line would take the room of that line's own link.
  const shown = isWhole || lines.length <= LISTED + 1 ? lines : lines.slice(0, LISTED);
  const hidden = lines.length - shown.length;
  return (
    <span class="call-lines hint number" data-whole={isWhole}>
      <span>
        {verb && <span class="optional">{verb} </span>}
        {lines.length > 1 ? "lines" : "line"}
      </span>
      {shown.map((line) => (
        <a key={line} href={nodeHref({ id }, line)}>
          {line}
        </a>
      ))}
      {hidden > 0 && (
        <button type="button" aria-label={`Show ${hidden} more lines`} onClick={() => setWhole(true)}>
          +{hidden}
        </button>
      )}
    </span>
  );
}
