import { allRows, CsvButton } from "../../components/download";
import { Card } from "../../components/layout";
import { MoreRows } from "../../components/lists";
import { Path } from "../../components/node-link";
import { partName } from "../../components/parts";
import { FigureHead } from "../../components/term";
import type { Arguments } from "../../engine/engine";
import { formatNumber } from "../../format";
import type { Health } from "../../model";
import { OPENING_QUERIES } from "../../queries";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { formatBand, HealthDelta, SharesBar } from "./shares";

/** How the table grows when the reader asks for more rows. */
export const PARTS = { param: "parts", first: OPENING_QUERIES.health.arguments.limit, most: 500 };

export function HealthByFolder({ health, args }: { health: Health; args: Arguments<"health.get"> }) {
  const report = useReport();
  if (health.total === 0) return null;
  return (
    <Card
      title="By folder"
      lead="Sorted by hard and severe lines. Choose one to rank only its code."
      actions={<CsvButton name="health" rows={() => allRows(report, "health.get", args)} />}
    >
      <table class="compact health-parts">
        <thead>
          <tr>
            <th>Folder or file</th>
            <FigureHead definition="The lines that are inside its functions">Lines</FigureHead>
            <FigureHead definition="The share of those lines that are in functions which are easy to follow">
              Health
            </FigureHead>
            <td class="optional" />
          </tr>
        </thead>
        <tbody>
          {health.rows.map(({ node, shares, change }) => (
            <tr key={node.id}>
              <td class="wide">
                <a class="node-link" href={linkWith({ scope: node.id, [PARTS.param]: undefined })}>
                  <Path path={partName(node, health.node.id)} />
                </a>
              </td>
              <td class="number muted">{formatNumber(shares.lines.total)}</td>
              <td class="number">
                <HealthDelta change={change} /> <b>{formatBand(shares, "fine")}</b>
              </td>
              <td class="optional">
                <SharesBar shares={shares} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <MoreRows total={health.total} {...PARTS} />
    </Card>
  );
}
