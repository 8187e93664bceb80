import { Ask } from "../../components/ask";
import { type Option, Switch } from "../../components/controls";
import { Empty } from "../../components/layout";
import { count, formatNumber } from "../../format";
import { LinkGraph } from "../../link-graph/link-graph";
import { byCommunity, byDistance } from "../../link-graph/scene";
import type { DocsMeta, Subgraph } from "../../model";
import { useReport } from "../../state/report";
import { changeParams, linkWith } from "../../state/route";
import { chosenCommunity, clusterArguments, isFiltered } from "./choices";
import { Chosen } from "./chosen";
import { Communities } from "./communities";
import { NoMatch } from "./pieces";

const DEPTHS = ["1", "2", "3"];
const EXTENTS: Option[] = [["", "All"], ...DEPTHS.map((depth): Option => [depth, count(Number(depth), "link")])];
const LINES = "A solid line is a link, and a dashed one a backlink.";

export function Shown({ graph: { nodes, edges, truncated } }: { graph: Subgraph }) {
  const size = `${count(nodes.length, "document")} and ${count(edges.length, "link")}`;
  return truncated ? <b>Too large to draw whole, so cut to {size}.</b> : <>{size}.</>;
}

function WholeGraph({ meta }: { meta: DocsMeta }) {
  const report = useReport();
  const { doc, isolates } = report.params;
  const withIsolates = !!isolates || !meta.edgeCount;
  const toggle = (
    <a href={linkWith({ isolates: isolates ? undefined : 1, at: undefined })}>
      {isolates ? "Hide documents with no links" : "Documents with no links are hidden. Show them"}
    </a>
  );
  function draw(graph: Subgraph) {
    const undrawn = graph.nodes.filter((node) => node.x === undefined).length;
    const nothing = undrawn ? (
      <Empty>These documents rank too low to be drawn. The table lists them.</Empty>
    ) : (
      <NoMatch />
    );
    return (
      <>
        {graph.nodes.length > undrawn ? (
          <LinkGraph
            graph={graph}
            arrange={byCommunity}
            chosen={doc}
            onChoose={(node) => changeParams({ doc: node?.path })}
          />
        ) : (
          nothing
        )}
        <p class="list-foot">
          <span>
            <Shown graph={graph} /> {undrawn > 0 && `${formatNumber(undrawn)} of them rank too low to be drawn. `}
            {doc ? LINES : "The more links lead to a document, the larger it is."}
          </span>
          {!!meta.edgeCount && chosenCommunity(report) === undefined && toggle}
        </p>
      </>
    );
  }
  return (
    <Ask command="docs.clusters" args={clusterArguments(report, withIsolates)}>
      {draw}
    </Ask>
  );
}

function Neighbourhood({ path, depth }: { path: string; depth: number }) {
  const report = useReport();
  return (
    <Ask command="docs.neighborhood" args={{ center: path, depth }}>
      {(graph) => (
        <>
          <LinkGraph
            graph={graph}
            arrange={byDistance}
            chosen={path}
            centred
            onChoose={(node) => node && changeParams({ doc: node.path, at: undefined })}
          />
          <p class="list-foot">
            <span>
              <Shown graph={graph} /> {LINES} {isFiltered(report) && "Filters do not apply to a neighbourhood."}
            </span>
          </p>
        </>
      )}
    </Ask>
  );
}

export function GraphTab({ meta }: { meta: DocsMeta }) {
  const { params } = useReport();
  const { doc } = params;
  const depth = DEPTHS.find((each) => each === params.depth);
  return (
    <div class="columns docs-columns">
      <section class="card docs-graph sticky">
        {doc && <Switch label="How much to draw" param="depth" resets="at" value={depth ?? ""} options={EXTENTS} />}
        {doc && depth ? <Neighbourhood path={doc} depth={Number(depth)} /> : <WholeGraph meta={meta} />}
      </section>
      <div key={doc} class="stack docs-side">
        {doc ? <Chosen path={doc} /> : <Communities meta={meta} />}
      </div>
    </div>
  );
}
