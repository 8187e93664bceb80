/** Renders the parts of a file's page that concern documents. */

import { Answer } from "../../components/ask";
import { Card } from "../../components/layout";
import { Rows, whole } from "../../components/lists";
import type { NodeRef } from "../../model";
import { useAnswer } from "../../state/answers";
import { hasDocuments, useReport } from "../../state/report";
import { neighbourhoodHref, pageHref } from "./choices";
import { DocumentRow } from "./pieces";

/** List the documents that link to a file. Render nothing if there are none, or if the core rejects the path. */
export function MentionsCard({ node: { path } }: { node: NodeRef }) {
  const report = useReport();
  const envelope = useAnswer("docs.references", hasDocuments(report) ? { path } : undefined);
  if (!hasDocuments(report) || envelope?.ok === false) return null;
  return (
    <Answer envelope={envelope} quiet>
      {({ sources, truncated }) =>
        sources.length > 0 && (
          <Card
            title="Mentioned in"
            lead={`Documents that link to it${truncated ? `: the first ${sources.length}` : ""}.`}
          >
            <Rows list={whole(sources)} param="mentions">
              {(source) => (
                <DocumentRow key={source.path} document={source} href={pageHref(source.path, source.line)}>
                  line {source.line}
                </DocumentRow>
              )}
            </Rows>
          </Card>
        )
      }
    </Answer>
  );
}

export function GraphLink({ node: { path, kind } }: { node: NodeRef }) {
  const report = useReport();
  const mayBeOne = kind === "file" && /\.(md|mdx|markdown)$/i.test(path) && hasDocuments(report);
  if (!useAnswer("docs.walk", mayBeOne ? { path } : undefined)?.ok) return null;
  return (
    <a class="button" href={neighbourhoodHref(path)}>
      Show in the graph
    </a>
  );
}
