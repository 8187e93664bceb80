import type { ComponentChildren } from "preact";
import { NodeLink } from "../../components/node-link";
import { describeImport } from "../../format";
import type { NodeRef, Span } from "../../model";
import { LineLinks, windowAt } from "../../source/line-links";
import { SourceLines } from "../../source/source-lines";
import { useAnswer } from "../../state/answers";

const MAX_LINES = 6;

interface Props {
  step: { from: NodeRef; to: NodeRef; lines: Span[]; typeOnly: boolean; deferred: boolean; implied: boolean };
  children?: ComponentChildren;
}

/** Show the source of an import statement. Render nothing if the report does not hold it. */
function Statement({ node, span: { startLine, endLine } }: { node: NodeRef; span: Span }) {
  const source = useAnswer("source.get", { id: node.id });
  const held = source?.ok && windowAt(source.data, startLine);
  if (!held) return source ? null : <span aria-busy="true" hidden />;
  const last = Math.min(endLine, startLine + MAX_LINES - 1);
  const lines = held.text.split(/\r?\n/).slice(startLine - held.startLine, last - held.startLine + 1);
  return (
    <SourceLines
      path={node.path}
      language={source?.ok ? source.data.language : undefined}
      startLine={startLine}
      text={lines.join("\n") + (last < endLine ? " …" : "")}
    />
  );
}

export function ImportRow({ step, children }: Props) {
  const { from, to, lines, implied } = step;
  const manner = describeImport(step);
  return (
    <li class="import">
      <NodeLink node={from} />
      <LineLinks id={from.id} lines={lines.map(({ startLine }) => startLine)} />
      <span class="import-target">
        <span class="muted">{implied ? "uses" : "imports"}</span> <NodeLink node={to} />
        {manner && <span class="tag">{manner}</span>}
      </span>
      {lines.map((span) => (
        <Statement key={span.startLine} node={from} span={span} />
      ))}
      {children && <p class="hint">{children}</p>}
    </li>
  );
}
