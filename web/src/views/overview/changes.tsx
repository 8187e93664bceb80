import { Ask } from "../../components/ask";
import { STATUSES } from "../../components/change";
import { FindingList } from "../../components/finding-list";
import { Card } from "../../components/layout";
import { NodeLink } from "../../components/node-link";
import type { Result } from "../../engine/engine";
import { formatNumber } from "../../format";
import type { Finding } from "../../model";
import { OPENING_QUERIES, openingArguments } from "../../queries";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";

const CHANGES_LISTED = OPENING_QUERIES.changes.arguments.limit;

type Changes = Result<"changes.get">;

interface Group {
  status: keyof typeof STATUSES;
  rows: Finding[];
  total: number;
}

/** Show the first few findings that got worse, or better, with links to all of them. */
function Side({
  title,
  sentence,
  groups,
  crossed = [],
}: {
  title: string;
  sentence: string;
  groups: Group[];
  crossed?: Changes["files"]["crossedCutoff"];
}) {
  const findings = groups
    .flatMap(({ status, rows }) => rows.map((row) => ({ ...row, status })))
    .slice(0, CHANGES_LISTED);
  const links = groups
    .filter(({ total }) => total > 0)
    .map(({ status, total }) => (
      <a key={status} href={linkTo("findings", { status })}>
        {formatNumber(total)} {STATUSES[status].label.toLowerCase()}
      </a>
    ));
  return (
    <Card title={title} actions={<span class="links">{links}</span>}>
      <p class="prose change-summary">{sentence}</p>
      <FindingList findings={findings} />
      <ul class="rows">
        {crossed.slice(0, CHANGES_LISTED - findings.length).map(({ node, before, after }) => (
          <li key={node.id} class="item">
            <NodeLink node={node} />
            <span class="number muted">
              score {formatNumber(before)} → {formatNumber(after)}
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Sides({ changes: { findings, counts, files, summary } }: { changes: Changes }) {
  const worse: Group[] = [
    { status: "new", rows: findings.new, total: counts.newFindings },
    { status: "worsened", rows: findings.worsened.map((row) => row.finding), total: counts.worsened },
  ];
  const better: Group[] = [
    { status: "resolved", rows: findings.resolved, total: counts.resolved },
    { status: "improved", rows: findings.improved.map((row) => row.finding), total: counts.improved },
  ];
  return (
    <div class="columns overview-columns">
      <Side title="What got worse" sentence={summary.worse} groups={worse} crossed={files.crossedCutoff} />
      <Side title="What got better" sentence={summary.better} groups={better} />
    </div>
  );
}

export function ChangesSinceBaseline() {
  return (
    <Ask command="changes.get" args={openingArguments<"changes.get">(useReport(), "changes")}>
      {(changes) => changes.comparable && <Sides changes={changes} />}
    </Ask>
  );
}
