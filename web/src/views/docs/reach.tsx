import { Ask } from "../../components/ask";
import { Card } from "../../components/layout";
import { Rows, whole } from "../../components/lists";
import { count } from "../../format";
import { LinkGraph } from "../../link-graph/link-graph";
import { byDistance } from "../../link-graph/scene";
import type { DocsMeta, Subgraph } from "../../model";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { neighbourhoodHref } from "./choices";
import { Shown } from "./graph";
import { DocumentRow, NoRoot } from "./pieces";

function Reach({ graph, total }: { graph: Subgraph; total?: number }) {
  const { from } = useReport().params;
  const { nodes, reachableCount = 0, unreachableCount = 0 } = graph;
  const root = nodes.find((node) => node.distance === 0)?.path;
  const left = `${count(unreachableCount, "document")} cannot be reached.`;
  return (
    <div class="columns docs-columns">
      <section class="card docs-graph sticky">
        <LinkGraph
          graph={graph}
          arrange={byDistance}
          chosen={root}
          centred
          onChoose={(node) => node && !node.virtual && location.assign(neighbourhoodHref(node.path))}
        />
        <p class="list-foot">
          <span>
            <Shown graph={graph} /> Each ring is one link further, up to eight.{" "}
            {!from && "A site’s navigation counts as one link."}
          </span>
        </p>
      </section>
      <div class="stack docs-side">
        <Card
          title={`From ${root}, links reach ${count(reachableCount, "document")}`}
          lead={
            unreachableCount === 0 ? (
              reachableCount === total ? (
                "That is all of them."
              ) : (
                "The rest need no link, or could not be checked."
              )
            ) : from ? (
              left
            ) : (
              <a href={linkTo("docs", { tab: "care" })}>{left}</a>
            )
          }
        >
          <Rows list={whole(nodes.filter((node) => !node.virtual))} param="reached" first={20}>
            {(node) => (
              <DocumentRow key={node.id} document={node}>
                {node.distance ? `${count(node.distance, "link")} away` : "start"}
              </DocumentRow>
            )}
          </Rows>
        </Card>
      </div>
    </div>
  );
}

export function ReachTab({ meta }: { meta: DocsMeta }) {
  const root = useReport().params.from || undefined;
  if (!root && !meta.defaultRoot)
    return (
      <Card
        title="What can a reader reach?"
        lead="To start from any document, choose it in the graph and click “Follow links from here”."
      >
        <NoRoot />
      </Card>
    );
  return (
    <Ask command="docs.discovery" args={{ root }}>
      {(graph) => <Reach graph={graph} total={meta.nodeCount} />}
    </Ask>
  );
}
