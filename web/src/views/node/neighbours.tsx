import { Ask } from "../../components/ask";
import { Card, Empty } from "../../components/layout";
import { Total } from "../../components/lists";
import { NodeLink } from "../../components/node-link";
import type { Result } from "../../engine/engine";
import { count, describeImport, formatNumber } from "../../format";
import type { NodeRef } from "../../model";
import { LineLinks } from "../../source/line-links";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";

type Neighbour = Result<"node.neighbors">["inbound"][number];

const PAGE = 100;

const SIDES = {
  inbound: { title: "Imported by", direction: "in", none: "No file in the repository imports it." },
  outbound: { title: "Imports", direction: "out", none: "It imports nothing." },
} as const;

/** `importer` is the id of the file that has the import statements. */
function NeighbourRow({ neighbour, importer }: { neighbour: Neighbour; importer: string }) {
  const { node, kind, weight, lines = [] } = neighbour;
  const manner = describeImport(neighbour) ?? (kind === "re-exports" && kind);
  return (
    <tr>
      <td class="wide">
        <NodeLink node={node} />
      </td>
      <td class="number hint">
        {manner && <span class="tag">{manner}</span>}{" "}
        {weight !== null && <span class="optional">{count(weight, "use")}</span>}
      </td>
      <td class="number">
        {lines.length > 0 && <LineLinks id={importer} lines={lines.map(({ startLine }) => startLine)} />}
      </td>
    </tr>
  );
}

interface Props {
  node: NodeRef;
  side: keyof typeof SIDES;
  /**
   * Hide the card if it is empty. Methods and private functions are used without an import, so an empty card would
   * wrongly suggest that they are unused.
   */
  unlessEmpty?: boolean;
}

export function NeighboursCard({ node, side, unlessEmpty }: Props) {
  const { title, direction, none } = SIDES[side];
  const offset = Number(useReport().params[side]) || 0;
  const edge_kinds = node.kind === "symbol" ? ["references"] : [];
  return (
    <Ask command="node.neighbors" args={{ id: node.id, direction, edge_kinds, metrics: [], offset, limit: PAGE }}>
      {({ [side]: neighbours, total: { [side]: total } }) =>
        unlessEmpty && total === 0 ? null : (
          <Card title={title} actions={<Total list={{ total }} />}>
            {total === 0 && <Empty>{none}</Empty>}
            <div class="scrolls" key={offset}>
              <table class="compact">
                <tbody>
                  {neighbours.map((neighbour) => (
                    <NeighbourRow
                      key={`${neighbour.kind} ${neighbour.node.id}`}
                      neighbour={neighbour}
                      importer={side === "inbound" ? neighbour.node.id : node.id}
                    />
                  ))}
                </tbody>
              </table>
              {total > PAGE && (
                <a class="source-gap" href={linkWith({ [side]: offset + PAGE < total ? offset + PAGE : 0 })}>
                  {offset + PAGE < total ? `${formatNumber(total - offset - PAGE)} more` : "Back to the first"}
                </a>
              )}
            </div>
          </Card>
        )
      }
    </Ask>
  );
}
