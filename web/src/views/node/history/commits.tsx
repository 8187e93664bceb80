import { Ask } from "../../../components/ask";
import { Pager } from "../../../components/controls";
import { CommitLink } from "../../../components/forge-link";
import { Card, Empty } from "../../../components/layout";
import type { Result } from "../../../engine/engine";
import { count, formatNumber } from "../../../format";
import { compared, pageOffset } from "../../../queries";
import { useReport } from "../../../state/report";
import { PersonLink } from "../../people/author";

type Commit = Result<"history.list">["rows"][number];

const PAGE = 10;

function CommitRow({ commit }: { commit: Commit }) {
  const { hash, date, person, coAuthors, subject, added, deleted, mark } = commit;
  return (
    <li class="item">
      <span class={subject ? "clip" : "muted"} title={subject ?? undefined}>
        {subject ?? "Its subject is not in this report"}
      </span>
      <span class="number muted">
        {added === null || deleted === null ? "lines not counted" : `+${formatNumber(added)} −${formatNumber(deleted)}`}
      </span>
      <p class="hint">
        {date.slice(0, 10)} · <PersonLink person={person} />
        {coAuthors?.map((other, index) => (
          <>
            {index ? ", " : " with "}
            <PersonLink person={other} />
          </>
        ))}{" "}
        {hash && (
          <>
            · <CommitLink hash={hash} />
          </>
        )}{" "}
        {mark && <span class="tag">since the baseline</span>}
      </p>
    </li>
  );
}

export function CommitsCard({ id }: { id: string }) {
  const report = useReport();
  const { window } = report;
  return (
    <Ask
      command="history.list"
      args={{ ...compared(report), id, window, offset: pageOffset(report, PAGE), limit: PAGE }}
    >
      {({ rows, total, period }) => (
        <Card
          title="Recent commits"
          lead={
            total > 0 &&
            [`${count(total, "commit")} ${period?.phrase}, followed through renames.`, ...(period?.leftOut ?? [])].join(
              " ",
            )
          }
        >
          {total === 0 && (
            <Empty>
              No commit touched it {period?.phrase}.{window !== "lifetime" && !period?.since && " Try a longer window."}
            </Empty>
          )}
          <ol class="rows">
            {rows.map((commit) => (
              <CommitRow commit={commit} />
            ))}
          </ol>
          <Pager total={total} size={PAGE} />
        </Card>
      )}
    </Ask>
  );
}
