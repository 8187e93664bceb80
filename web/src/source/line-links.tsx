import { useForge, useForgeLink } from "../components/forge-link";
import { nodeHref } from "../components/node-link";
import { OutsideLink } from "../components/outside-link";
import { isSite } from "../engine/embedded";
import type { Result } from "../engine/engine";
import { useAnswer } from "../state/answers";

const LISTED = 3;

export function windowAt(source: Result<"source.get"> | undefined, line: number) {
  return source?.windows.find(({ startLine, endLine }) => startLine <= line && line <= endLine);
}

function LineLink({ id, line, source }: { id: string; line: number; source?: Result<"source.get"> }) {
  const isHeld = windowAt(source, line);
  const forge = useForgeLink(isHeld ? undefined : source?.node, { startLine: line, endLine: line });
  if (!forge) return <a href={nodeHref({ id }, line)}>{line}</a>;
  return (
    <OutsideLink href={forge.href} title={`Not in this report. Open it on ${forge.name}`}>
      {line}↗
    </OutsideLink>
  );
}

/** Link to lines of the node `id`. A line that the report does not hold links to the forge. */
export function LineLinks({ id, lines, verb }: { id: string; lines: number[]; verb?: string }) {
  // A site would have to download source just to choose a link, so it links to the node's page, which links to the
  // forge.
  const mayLeave = !!useForge() && !isSite();
  const envelope = useAnswer("source.get", mayLeave ? { id } : undefined);
  const source = envelope?.ok ? envelope.data : undefined;
  const rest = lines.slice(LISTED);
  return (
    <span class="call-lines hint number" aria-busy={mayLeave && !envelope}>
      <span>
        {verb && <span class="optional">{verb} </span>}
        {lines.length > 1 ? "lines" : "line"}
      </span>
      {lines.slice(0, LISTED).map((line) => (
        <LineLink key={line} id={id} line={line} source={source} />
      ))}
      {rest.length > 0 && <abbr title={`Also ${rest.join(", ")}`}>+{rest.length}</abbr>}
    </span>
  );
}
