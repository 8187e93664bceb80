import { Ask } from "../../../components/ask";
import { Notice } from "../../../components/notice";
import type { NodeRef } from "../../../model";
import { useReport } from "../../../state/report";
import { OwnersCard } from "../../people/owners";
import { TrendCard } from "../../trends/trend-card";
import { CommitsCard } from "./commits";
import { WeeksCard } from "./weeks";

export function HistoryTab({ node: { id, kind } }: { node: NodeRef }) {
  return (
    <Ask command="trend.get" args={{ id, window: useReport().window }}>
      {({ rows, course: trend, weeks, measured, grain }) =>
        measured ? (
          <>
            {kind === "symbol" && grain === "file" && (
              <Notice>
                Changes are traced to functions only in the top hotspot files. The weeks, commits and authors here are
                those of its whole file.
              </Notice>
            )}
            <div class="columns detail-columns">
              <div class="stack">
                <TrendCard points={rows} trend={trend} />
                <WeeksCard weeks={weeks} />
                <CommitsCard id={id} />
              </div>
              <OwnersCard id={id} />
            </div>
          </>
        ) : (
          rows.length > 1 && <TrendCard points={rows} trend={trend} />
        )
      }
    </Ask>
  );
}
