import { Ask } from "../../components/ask";
import { CompareLink } from "../../components/forge-link";
import { Card, Empty, PageHead } from "../../components/layout";
import { useBounds } from "../../components/lists";
import { Provenance } from "../../components/provenance";
import { RunAgain } from "../../components/run-again";
import type { Review, Snapshot } from "../../model";
import { REVIEW_BOUNDS } from "../../queries";
import { isNotes, useReport } from "../../state/report";
import { FilesCard } from "./files";
import { FindingCards, RulesCard } from "./findings";
import { FunctionsCard } from "./functions";
import { GapsCard } from "./gaps";
import { HotspotsCard, LeftOutCard } from "./history";
import { ReachCards } from "./reach";
import { Summary } from "./summary";

const LISTS = ["worse", "better", "functions", "callers", "tests", "changes.unplaced", "hotspots", "usual", "gaps"];
const RULE_LISTS = ["rules", "waivers"];

function ReviewPage({ review, baseline }: { review: Review; baseline: Snapshot }) {
  const { change } = review;
  const hasCode = !isNotes(useReport());
  return (
    <div class="stack">
      <Summary review={review} />
      <RulesCard review={review} />
      {change ? (
        <div class="columns detail-columns">
          <div class="stack">
            <FindingCards review={review} />
            {hasCode && <FunctionsCard review={review} change={change} baseline={baseline} />}
            <FilesCard baseline={baseline} />
          </div>
          <div class="stack">
            {hasCode && <HotspotsCard review={review} change={change} />}
            <LeftOutCard review={review} change={change} />
            {hasCode && <ReachCards review={review} change={change} />}
            <GapsCard review={review} />
          </div>
        </div>
      ) : (
        <GapsCard review={review} />
      )}
    </div>
  );
}

function NoBaseline() {
  return (
    <Card title="There is nothing to compare with">
      <Empty>
        {useReport().snapshots.length > 1 ? (
          "Choose a baseline above."
        ) : (
          <>
            This report holds one snapshot. Run <RunAgain flag="--base REV" />.
          </>
        )}
      </Empty>
    </Card>
  );
}

export function ChangesView() {
  const { baseline } = useReport();
  const max_items = Math.max(REVIEW_BOUNDS.max_items, useBounds(...LISTS, ...RULE_LISTS).max_items);
  return (
    <>
      <PageHead title="What did this change do?" lead={baseline && <Provenance />} actions={<CompareLink />} />
      {baseline ? (
        <Ask command="review.get" args={{ ...REVIEW_BOUNDS, max_items, baseline: baseline.id }}>
          {(review) => <ReviewPage review={review} baseline={baseline} />}
        </Ask>
      ) : (
        <NoBaseline />
      )}
    </>
  );
}
