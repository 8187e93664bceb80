import { Ask } from "../../../components/ask";
import { Pager } from "../../../components/controls";
import { CommitLink } from "../../../components/forge-link";
import { Card, Empty } from "../../../components/layout";
import type { Result } from "../../../engine/engine";
import { count, describeWindow, formatNumber } from "../../../format";
import { compared, pageOffset } from "../../../queries";
import { useReport } from "../../../state/report";

type Commit = Result<"history.list">["rows"][number];

const PAGE = 10;

function CommitRow({ commit: { hash, date, author, subject, added, deleted, mark } }: { commit: Commit }) {
  return (
    <li class="item">
      <span class={subject ? "clip" : "muted"} title={subject ?? undefined}>
        {subject ?? "Its subject is not in this report"}
      </span>
      <span class="number muted">
        {added === null || deleted === null ? "lines not counted" : `+${formatNumber(added)} −${formatNumber(deleted)}`}
      </span>
      <p class="hint">
        {date.slice(0, 10)} · {author}{" "}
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
      {({ rows, total }) => (
        <Card
          title="Recent commits"
          lead={total > 0 && `${count(total, "commit")} in ${describeWindow(window)}, followed through renames.`}
        >
          {total === 0 && <Empty>No commit touched it in {describeWindow(window)}. Try a longer window.</Empty>}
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
