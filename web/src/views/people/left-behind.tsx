import { Ask } from "../../components/ask";
import { allRows, CsvButton } from "../../components/download";
import { Card, Empty } from "../../components/layout";
import { Rows, useLength } from "../../components/lists";
import { NodeLink } from "../../components/node-link";
import { count, formatPercent } from "../../format";
import { useReport } from "../../state/report";
import { peopleArguments } from "./choices";

const MOST_ROWS = 500;

export function LeftBehindCard() {
  const report = useReport();
  const args = { ...peopleArguments(report), listing: "left_behind" as const };
  return (
    <Card
      title="Its authors have gone quiet"
      lead="The largest files with few commits by anyone active."
      actions={<CsvButton name="left-behind" rows={() => allRows(report, "ownership.list", args)} />}
    >
      <Ask command="ownership.list" args={{ ...args, limit: Math.min(MOST_ROWS, useLength("files")) }}>
        {(list) =>
          list.total === 0 ? (
            <Empty>No file here was written mostly by people who have gone quiet.</Empty>
          ) : (
            <Rows list={list} param="files" most={MOST_ROWS}>
              {({ node, loc, byCommits, mainAuthors: [main] }) => (
                <li key={node.id} class="item">
                  <NodeLink node={node} />
                  <span class="hint number">{count(loc, "line")}</span>
                  <p class="hint">
                    {formatPercent(byCommits.inactiveShare ?? 0)} of {count(byCommits.amount, "commit")}. Most by{" "}
                    {main?.author}.
                  </p>
                </li>
              )}
            </Rows>
          )
        }
      </Ask>
    </Card>
  );
}
