/** Renders what the git history before a change says about the changed files. */
import { Card } from "../../components/layout";
import { cutList, Rows } from "../../components/lists";
import { NodeLink } from "../../components/node-link";
import { count, describeWindow, formatNumber } from "../../format";
import type { Review, ReviewedChange } from "../../model";

type Props = { review: Review; change: ReviewedChange };

const NO_HISTORY = "Not measured: the baseline has no git history.";

export function HotspotsCard({ review, change: { hotspots } }: Props) {
  return (
    <Card title="Hotspots touched" lead={`Complex files that kept changing in ${describeWindow(review.window)}.`}>
      <Rows
        list={cutList(review, "change.hotspots", hotspots ?? [])}
        param="hotspots"
        none={hotspots ? "No changed file was among the top hotspots." : NO_HISTORY}
      >
        {({ node, rank, churn, complexity }) => (
          <li key={node.id} class="item">
            <NodeLink node={node} />
            <b class="number">No. {rank}</b>
            <p class="hint">
              Before this change: {count(churn, "line")} changed, complexity {formatNumber(complexity)}
            </p>
          </li>
        )}
      </Rows>
    </Card>
  );
}

export function MissedFilesCard({ review, change: { leftOut } }: Props) {
  return (
    <Card title="Usually changed too, but not this time">
      <Rows
        list={cutList(review, "change.leftOut", leftOut ?? [])}
        param="usual"
        none={leftOut ? "No other file usually changes with these." : NO_HISTORY}
      >
        {({ node, partner, count: together, commits }) => (
          <li key={node.id} class="item">
            <NodeLink node={node} />
            <p class="hint">
              In {formatNumber(together)} of the {count(commits, "commit")} to {partner.path} in{" "}
              {describeWindow(review.window)}
            </p>
          </li>
        )}
      </Rows>
    </Card>
  );
}
