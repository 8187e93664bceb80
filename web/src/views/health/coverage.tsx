import { Ask } from "../../components/ask";
import { Delta } from "../../components/change";
import { Pager, ScopeChip } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Bar, Card, Empty, PageHead } from "../../components/layout";
import { ListCard, listIn, MoreRows, useBounds, useLength } from "../../components/lists";
import { NodeLink, nodeHref, Path } from "../../components/node-link";
import { partName } from "../../components/parts";
import { RunAgain } from "../../components/run-again";
import type { Result } from "../../engine/engine";
import { count, describeNoSuchNode, formatExactPercent, formatNumber, formatPercent } from "../../format";
import type { Coverage } from "../../model";
import { compared, FILE_SETS, pageOffset } from "../../queries";
import { useReport } from "../../state/report";
import { linkTo, linkWith } from "../../state/route";
import { UnmeasuredRow } from "./coverage-rows";
import { ScopeTrail } from "./fix-first";

const PAGE_SIZE = 15;
const PARTS = { param: "parts", first: 15 };

function UntestedRow({ row, rank }: { row: Result<"coverage.list">["rows"][number]; rank: number }) {
  const { node, share, reasons, advice, uncovered } = row;
  return (
    <li class="priority">
      <span class="pin">{rank}</span>
      <div class="priority-name">
        <NodeLink node={node} />
        <span class="hint">
          <Path path={node.path} />
        </span>
        <span class="hint number priority-score">{formatPercent(share ?? 0)} covered</span>
      </div>
      <p>{reasons.join(" ")}</p>
      <p class="first-step">
        <a href={nodeHref(node, uncovered[0]?.startLine)}>{advice}</a>
      </p>
    </li>
  );
}

function UntestedCard({ scope }: { scope: string }) {
  const report = useReport();
  const offset = pageOffset(report, PAGE_SIZE);
  const args = { scope, offset, limit: PAGE_SIZE };
  return (
    <Ask command="coverage.list" args={args}>
      {({ rows, total, method }) => (
        <Card
          title={total > 0 ? `${count(total, "function")} with uncovered lines` : "Nothing is ranked"}
          lead={total > 0 && method}
          actions={total > 0 && <CsvButton name="untested" rows={() => allRows(report, "coverage.list", args)} />}
        >
          {total === 0 && <Empty>No function of production code that was measured has an uncovered line.</Empty>}
          <ol class="rows">
            {rows.map((row, index) => (
              <UntestedRow key={row.node.id} row={row} rank={offset + index + 1} />
            ))}
          </ol>
          <Pager total={total} size={PAGE_SIZE} />
        </Card>
      )}
    </Ask>
  );
}

function TotalsCard({ coverage }: { coverage: Coverage }) {
  const { share, total, before, branches, statements, formats } = coverage;
  const unmeasured = listIn(coverage, "notMeasured").total;
  const others = Object.entries({ branches, statements }).flatMap(([noun, tally]) =>
    tally?.total ? `${formatExactPercent(tally.share ?? 0)} of ${formatNumber(tally.total)} ${noun}` : [],
  );
  return (
    <Card
      title="Coverage"
      lead={`From ${formats.join(" and ")}. Without tests, examples and generated files.`}
      actions={<a href={linkTo("map", { colour: "line_coverage" })}>Map</a>}
    >
      {share === null ? (
        <Empty>It has no line that can run.</Empty>
      ) : (
        <div class="prose health">
          <p class="figure-row">
            <span class="figure-value">{formatExactPercent(share)}</span>
            {before && !coverage.notMeasured[0]?.stale && (
              <Delta delta={100 * (share - (before.share ?? 0))} direction="lower-worse" />
            )}
            <span>of {count(total ?? 0, "line")} ran</span>
          </p>
          <Bar share={share} />
          {others.length > 0 && <p>So did {others.join(" and ")}.</p>}
          {unmeasured > 0 && <p class="caution">This leaves out {count(unmeasured, "file")} without usable data.</p>}
        </div>
      )}
    </Card>
  );
}

function PartsCard({ coverage }: { coverage: Coverage }) {
  const { rows, total } = listIn(coverage, "parts");
  const length = useLength(PARTS.param, PARTS.first);
  if (total === 0) return null;
  return (
    <Card title="By folder" lead="Sorted by uncovered lines. Choose one to rank only its code.">
      <table class="compact health-parts">
        <thead>
          <tr>
            <th>Folder or file</th>
            <th class="number">Uncovered</th>
            <th class="number">Covered</th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, length).map(({ node, lines }) => (
            <tr key={node.id}>
              <td class="wide">
                <a class="node-link" href={linkWith({ scope: node.id, page: undefined, parts: undefined })}>
                  <Path path={partName(node, coverage.node.id)} />
                </a>
              </td>
              <td class="number muted">{formatNumber(lines.total - lines.covered)}</td>
              <td class="number">
                <b>{formatPercent(lines.share ?? 0)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <MoreRows total={total} {...PARTS} />
    </Card>
  );
}

function Gaps({ coverage }: { coverage: Coverage }) {
  return (
    <>
      <ListCard title="Not measured" param="unmeasured" list={listIn(coverage, "notMeasured")}>
        {(file) => <UnmeasuredRow key={file.node.id} file={file} />}
      </ListCard>
      <ListCard
        title="Paths that match no file"
        lead="The data names them, and this snapshot does not have them."
        param="unmatched"
        list={listIn(coverage, "unmatchedPaths")}
      >
        {(path) => (
          <li key={path} class="coverage-row">
            <Path path={path} />
          </li>
        )}
      </ListCard>
    </>
  );
}

function NotMeasured({ coverage }: { coverage: Coverage }) {
  return (
    <div class="stack">
      <Card title="Coverage was not measured">
        <Empty>
          {coverage.formats.length > 0 ? (
            coverage.reason
          ) : (
            <>
              Run the tests with coverage, and then <RunAgain flag="--coverage FILE" />. It reads LCOV, Cobertura,
              JaCoCo, Go’s cover profile, and the JSON of Istanbul and coverage.py.
            </>
          )}
        </Empty>
      </Card>
      <Gaps coverage={coverage} />
    </div>
  );
}

export function CoverageView() {
  const report = useReport();
  const scope = report.params.scope ?? "";
  const bounds = useBounds(PARTS.param, "unmeasured", "unmatched");
  const args = {
    id: scope,
    ...compared(report),
    ...bounds,
    max_items: Math.max(PARTS.first, bounds.max_items),
    exclude_roles: FILE_SETS.source.excludeRoles,
  };
  return (
    <>
      <PageHead
        title="Where do we need tests?"
        lead="Code that is hard to follow, keeps changing, and is not run by the tests."
        actions={<ScopeChip />}
      >
        {scope && <ScopeTrail scope={scope} />}
      </PageHead>
      <Ask command="coverage.get" args={args} notFound={describeNoSuchNode(scope)}>
        {(coverage) =>
          coverage.measured ? (
            <div class="columns ranking-columns">
              <UntestedCard scope={scope} />
              <div class="stack">
                <TotalsCard coverage={coverage} />
                <PartsCard coverage={coverage} />
                <Gaps coverage={coverage} />
              </div>
            </div>
          ) : (
            <NotMeasured coverage={coverage} />
          )
        }
      </Ask>
    </>
  );
}
