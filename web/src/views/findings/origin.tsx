/** Renders the details that another tool reported with one of its findings. */

import { Card } from "../../components/layout";
import { nodeHref, Path } from "../../components/node-link";
import { Notice } from "../../components/notice";
import { OutsideLink } from "../../components/outside-link";
import type { Result } from "../../engine/engine";
import type { Finding } from "../../model";

type Step = NonNullable<Result<"finding.get">["paths"]>[number][number];

export function Origin({ finding: { tool, origin } }: { finding: Finding }) {
  if (!origin) return null;
  const facts = Object.entries({
    Tool: [tool, origin.version].filter(Boolean).join(" "),
    Configuration: origin.configuration,
    Query: origin.query,
    Database: origin.database,
    Revision: origin.revision,
  }).filter(([, value]) => value);
  return (
    <Card title="Origin" lead="Another tool reported this. We have not checked it.">
      {origin.otherRevision && <Notice tone="warning">The tool ran on another commit, so its lines may be off.</Notice>}
      {origin.unmatchedPath && <Notice>Its path, {origin.unmatchedPath}, matches no file here.</Notice>}
      <div class="prose">
        <dl class="facts">
          {facts.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        {origin.url && /^https?:\/\//.test(origin.url) && (
          <OutsideLink href={origin.url}>The rule’s documentation ↗</OutsideLink>
        )}
      </div>
    </Card>
  );
}

function StepRow({ step: { node, path, line, message } }: { step: Step }) {
  return (
    <li class="item">
      <a class="node-link" href={node ? nodeHref(node, line ?? undefined) : undefined}>
        <Path path={path} />
      </a>
      <span class="hint number">{line !== null && `line ${line}`}</span>
      {message && <p>{message}</p>}
    </li>
  );
}

export function Flows({ paths = [] }: { paths?: Step[][] }) {
  return (
    <>
      {paths.map((steps, pathIndex) => (
        <Card
          key={pathIndex}
          title={paths.length > 1 ? `Path ${pathIndex + 1} to these lines` : "The path to these lines"}
        >
          <ol class="rows">
            {steps.map((step, index) => (
              <StepRow key={index} step={step} />
            ))}
          </ol>
        </Card>
      ))}
    </>
  );
}
