import { Ask } from "../../../components/ask";
import { type Option, Pager, Switch } from "../../../components/controls";
import { allRows, CsvButton } from "../../../components/download";
import { Card, Empty } from "../../../components/layout";
import { NodeLink } from "../../../components/node-link";
import { FigureHead } from "../../../components/term";
import type { Result } from "../../../engine/engine";
import { count, describeWindow, formatNumber, formatShare } from "../../../format";
import type { NodeRef } from "../../../model";
import { compared, excludedRoles, pageOffset } from "../../../queries";
import { useReport } from "../../../state/report";

type Coupling = Result<"coupling.list">;

const PAGE = 15;
const PAIRS: Option[] = [
  ["all", "All"],
  ["hidden", "Hidden"],
];

/** Render a pair of files that change together. A file's page shows only the other file, and a folder's shows both. */
function PairRow({ pair, node }: { pair: Coupling["rows"][number]; node: NodeRef }) {
  const isB = pair.b.id === node.id;
  const files = [pair.a, pair.b].filter((file) => file.id !== node.id);
  return (
    <tr>
      <td class="wide">
        {files.map((file) => (
          <NodeLink key={file.id} node={file} />
        ))}
      </td>
      <td class="number">
        {pair.mark && (
          <span class="tag" title="They did not change together in the baseline">
            new
          </span>
        )}{" "}
        {pair.hidden && (
          <span class="tag tag-warning" title="Neither imports the other">
            hidden
          </span>
        )}
      </td>
      <td class="number">
        <b>{formatNumber(pair.count)}</b>
      </td>
      <td class="number muted optional">
        {files.length === 1
          ? formatShare(isB ? pair.bShare : pair.aShare)
          : [pair.aShare, pair.bShare].map((share) => <div>{formatShare(share)}</div>)}
      </td>
    </tr>
  );
}

function Pairs({
  coupling: { measured, rows, total, thresholds, skippedCommits },
  node,
}: {
  coupling: Coupling;
  node: NodeRef;
}) {
  const window = describeWindow(useReport().window);
  if (!measured) return <Empty>This needs git history, and the report has none.</Empty>;
  return (
    <>
      {total === 0 ? (
        <Empty>
          No such pair shares {thresholds.minCount} commits or more in {window}. Try a longer window.
        </Empty>
      ) : (
        <table class="compact">
          <thead>
            <tr>
              <th colSpan={2}>{node.kind === "file" ? "File" : "Pair"}</th>
              <FigureHead definition="The commits that changed both">Commits</FigureHead>
              <FigureHead
                optional
                definition={`Of ${node.kind === "file" ? "this" : "each"} file's commits, the share that changed the other too`}
              >
                Share
              </FigureHead>
            </tr>
          </thead>
          <tbody>
            {rows.map((pair) => (
              <PairRow key={`${pair.a.id}|${pair.b.id}`} pair={pair} node={node} />
            ))}
          </tbody>
        </table>
      )}
      <Pager total={total} size={PAGE} />
      {skippedCommits > 0 && (
        <p class="source-gap">
          Left out: {count(skippedCommits, "commit")} of more than {thresholds.maxFilesPerCommit} files
        </p>
      )}
    </>
  );
}

export function CouplingCard({ node }: { node: NodeRef }) {
  const report = useReport();
  const hiddenOnly = report.params.pairs === "hidden";
  const isFile = node.kind === "file";
  const args = {
    hidden_only: hiddenOnly,
    exclude_roles: isFile ? [] : excludedRoles(report),
    ...compared(report),
    scope: node.id,
    window: report.window,
    offset: pageOffset(report, PAGE),
    limit: PAGE,
  };
  return (
    <Card
      actions={
        <>
          <CsvButton name="coupling" rows={() => allRows(report, "coupling.list", args)} />
          <Switch label="Pairs" param="pairs" value={hiddenOnly ? "hidden" : "all"} options={PAIRS} />
        </>
      }
      title={isFile ? "Changes with it" : "Files that change together"}
      lead={`In the same commits, in ${describeWindow(report.window)}. “Hidden” means that neither file imports the other.`}
    >
      <Ask command="coupling.list" args={args}>
        {(coupling) => <Pairs coupling={coupling} node={node} />}
      </Ask>
    </Card>
  );
}
