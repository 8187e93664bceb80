/** What a file's page says about the documents. */
import { Ask, useAnswer } from "../../components/ask";
import { Card } from "../../components/layout";
import { Rows } from "../../components/lists";
import type { NodeRef } from "../../model";
import { hasDocuments, useReport } from "../../state/report";
import { neighbourhoodHref, pageHref } from "./choices";
import { DocumentRow, whole } from "./pieces";

/** A file that no document links to says nothing. Nor does one whose name the core takes for no path. */
export function MentionsCard({ node: { path } }: { node: NodeRef }) {
  const report = useReport();
  const envelope = useAnswer("docs.references", hasDocuments(report) ? { snapshot: report.snapshot.id, path } : "");
  if (!hasDocuments(report) || envelope?.ok === false) return null;
  return (
    <Ask command="docs.references" args={{ path }} quiet>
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
    </Ask>
  );
}

export function GraphLink({ node: { path, kind } }: { node: NodeRef }) {
  const report = useReport();
  const mayBeOne = kind === "file" && /\.(md|mdx|markdown)$/i.test(path) && hasDocuments(report);
  if (!useAnswer("docs.walk", mayBeOne ? { snapshot: report.snapshot.id, path } : "")?.ok) return null;
  return (
    <a class="button" href={neighbourhoodHref(path)}>
      Show in the graph
    </a>
  );
}
