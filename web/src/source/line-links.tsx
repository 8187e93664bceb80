import { nodeHref } from "../components/node-link";
import type { Result } from "../engine/engine";

const LISTED = 3;

export function windowAt(source: Result<"source.get"> | undefined, line: number) {
  return source?.windows.find(({ startLine, endLine }) => startLine <= line && line <= endLine);
}

/** Link to lines on the page of the node `id`. If the report lacks one, that page says why and links to the forge. */
export function LineLinks({ id, lines, verb }: { id: string; lines: number[]; verb?: string }) {
  const rest = lines.slice(LISTED);
  return (
    <span class="call-lines hint number">
      <span>
        {verb && <span class="optional">{verb} </span>}
        {lines.length > 1 ? "lines" : "line"}
      </span>
      {lines.slice(0, LISTED).map((line) => (
        <a key={line} href={nodeHref({ id }, line)}>
          {line}
        </a>
      ))}
      {rest.length > 0 && <abbr title={`Also ${rest.join(", ")}`}>+{rest.length}</abbr>}
    </span>
  );
}
