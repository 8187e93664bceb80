import { Ask } from "../../components/ask";
import { allRows, CsvButton } from "../../components/download";
import { Card, Empty } from "../../components/layout";
import { Rows, useLength } from "../../components/lists";
import { NodeLink } from "../../components/node-link";
import { count, formatPercent } from "../../format";
import { useReport } from "../../state/report";
import { PersonLink } from "./author";
import { peopleArguments } from "./choices";

const MAX_ROWS = 500;

export function InactiveAuthorsCard() {
  const report = useReport();
  const args = { ...peopleArguments(report), listing: "left_behind" as const };
  return (
    <Card
      title="Files by inactive authors"
      lead="The largest files whose commits are mostly by people who are no longer active."
      actions={<CsvButton name="inactive-authors" rows={() => allRows(report, "ownership.list", args)} />}
    >
      <Ask command="ownership.list" args={{ ...args, limit: Math.min(MAX_ROWS, useLength("files")) }}>
        {(list) =>
          list.total === 0 ? (
            <Empty>No file here was written mostly by people who are no longer active.</Empty>
          ) : (
            <Rows list={list} param="files" most={MAX_ROWS}>
              {({ node, loc, byCommits, mainAuthors: [main] }) => (
                <li key={node.id} class="item">
                  <NodeLink node={node} />
                  <span class="hint number">{count(loc, "line")}</span>
                  <p class="hint">
                    People who are no longer active made {formatPercent(byCommits.inactiveShare ?? 0)} of its{" "}
                    {count(byCommits.amount, "commit")}. The main author is {main && <PersonLink {...main} />}.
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
