import { Ask } from "../../components/ask";
import { CsvButton } from "../../components/download";
import { Bar, Card, Empty } from "../../components/layout";
import { MoreRows, useLength } from "../../components/lists";
import { Path } from "../../components/node-link";
import { FigureHead } from "../../components/term";
import type { Result } from "../../engine/engine";
import { count, formatNumber, formatPercent } from "../../format";
import { linkTo } from "../../state/route";
import { LayerRules } from "./layer-rules";

type Stats = Result<"packages.stats">;

export const COHESION = "The share of its imports that stay inside it. High means that it stands on its own.";
export const INSTABILITY =
  "Its imports of others, as a share of all imports between it and others. At 0% it is only depended on, so a change " +
  "to it spreads. At 100% nothing depends on it.";

const FIRST_ROWS = 30;
const ORIGINS: Partial<Record<Stats["packagesFrom"], string>> = {
  tiers: "These are the packages that the layer rules name.",
  detected: "These were detected from manifests and folders.",
};

function Share({ share, of }: { share: number; of: number }) {
  return (
    <td class="number">
      {of === 0 ? (
        <abbr title="It has no such imports">–</abbr>
      ) : (
        <>
          {formatPercent(share)}{" "}
          <span class="optional">
            <Bar share={share} />
          </span>
        </>
      )}
    </td>
  );
}

function PackageTable({ packages }: Pick<Stats, "packages">) {
  const shown = packages.slice(0, useLength("packages", FIRST_ROWS));
  return (
    <table>
      <thead>
        <tr>
          <th>Package</th>
          <FigureHead optional definition="All its files outside tests, code or not.">
            Files
          </FigureHead>
          <FigureHead optional definition="Imports of other packages.">
            Out
          </FigureHead>
          <FigureHead optional definition="Imports of it by other packages.">
            In
          </FigureHead>
          <FigureHead definition={COHESION}>Cohesion</FigureHead>
          <FigureHead definition={INSTABILITY}>Instability</FigureHead>
        </tr>
      </thead>
      <tbody>
        {shown.map((row) => (
          <tr key={row.id}>
            <td class="wide">
              <span class="with-tag">
                <a class="node-link" href={linkTo("architecture", { root: row.id === "." ? "" : `${row.id}/` })}>
                  <Path path={row.id} />
                </a>
                {row.layer.status === "declared" && <span class="tag optional">layer {row.layer.tier + 1}</span>}
              </span>
            </td>
            <td class="number optional">{formatNumber(row.fileCount)}</td>
            <td class="number optional">{formatNumber(row.outgoingEdges)}</td>
            <td class="number optional">{formatNumber(row.incomingEdges)}</td>
            <Share share={row.cohesion} of={row.internalEdges + row.outgoingEdges} />
            <Share share={row.instability} of={row.incomingEdges + row.outgoingEdges} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function PackagesTab() {
  return (
    <div class="columns detail-columns">
      <Ask command="packages.stats" args={{}}>
        {({ packages, packagesFrom }) => (
          <Card
            title={count(packages.length, "package")}
            lead={ORIGINS[packagesFrom]}
            actions={packages.length > 0 && <CsvButton name="packages" rows={() => packages} />}
          >
            {packages.length === 0 ? <Empty>No folder holds code.</Empty> : <PackageTable packages={packages} />}
            <MoreRows total={packages.length} param="packages" first={FIRST_ROWS} />
          </Card>
        )}
      </Ask>
      <LayerRules />
    </div>
  );
}
