import { Ask } from "../../components/ask";
import { Choice, type Option, Pager } from "../../components/controls";
import { CsvButton } from "../../components/download";
import { Card } from "../../components/layout";
import { Path } from "../../components/node-link";
import { count, formatNumber } from "../../format";
import type { DocsMeta, DocumentNode, Subgraph } from "../../model";
import { PAGE_SIZE, pageOffset } from "../../queries";
import { useReport } from "../../state/report";
import { clusterArguments, neighbourhoodHref } from "./choices";
import { CommunityMark, NoMatch } from "./pieces";

function Row({ node }: { node: DocumentNode }) {
  return (
    <tr>
      <td class="wide">
        <a class="clip" href={neighbourhoodHref(node.path)}>
          {node.title}
        </a>
        <span class="hint">
          <Path path={node.path} />
        </span>
      </td>
      <td class="optional">
        <CommunityMark community={node.community} />
      </td>
      <td class="number">{formatNumber(node.inDegree)}</td>
      <td class="number">{formatNumber(node.outDegree)}</td>
    </tr>
  );
}

function Documents({ graph: { nodes, truncated }, meta }: { graph: Subgraph; meta: DocsMeta }) {
  const report = useReport();
  const offset = pageOffset(report);
  const options = (meta.communities ?? []).map(
    ({ community, label }): Option => [`${community + 1}`, `#${community + 1} ${label}`],
  );
  return (
    <div class="stack narrow">
      <div class="controls">
        <Choice
          label="Community"
          param="community"
          value={report.params.community ?? ""}
          options={[["", "Any"], ...options]}
        />
      </div>
      <Card
        title={count(nodes.length, "document")}
        lead={`The most central first, by PageRank.${truncated ? " The list may be cut: filter it to see the rest." : ""}`}
        actions={nodes.length > 0 && <CsvButton name="documents" rows={() => nodes} />}
      >
        {nodes.length === 0 ? (
          <NoMatch />
        ) : (
          <table class="compact">
            <thead>
              <tr>
                <th>Document</th>
                <th class="optional">Community</th>
                <th class="number">Backlinks</th>
                <th class="number">Links</th>
              </tr>
            </thead>
            <tbody>
              {nodes.slice(offset, offset + PAGE_SIZE).map((node) => (
                <Row key={node.id} node={node} />
              ))}
            </tbody>
          </table>
        )}
        <Pager total={nodes.length} />
      </Card>
    </div>
  );
}

export function TableTab({ meta }: { meta: DocsMeta }) {
  return (
    <Ask command="docs.clusters" args={clusterArguments(useReport(), true)}>
      {(graph) => <Documents graph={graph} meta={meta} />}
    </Ask>
  );
}
