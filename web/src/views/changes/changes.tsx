import { Ask } from "../../components/ask";
import { CompareLink } from "../../components/forge-link";
import { Card, Empty, PageHead } from "../../components/layout";
import { useBounds } from "../../components/lists";
import { Provenance } from "../../components/provenance";
import { RunAgain } from "../../components/run-again";
import type { Review, Snapshot } from "../../model";
import { OPENING_QUERIES, openingArguments } from "../../queries";
import { isNotes, useReport } from "../../state/report";
import { FilesCard } from "./files";
import { FindingCards, RulesCard } from "./findings";
import { FunctionsCard } from "./functions";
import { GapsCard } from "./gaps";
import { HotspotsCard, MissedFilesCard } from "./history";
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
            <FilesCard />
          </div>
          <div class="stack">
            {hasCode && <HotspotsCard review={review} change={change} />}
            <MissedFilesCard review={review} change={change} />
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
  const report = useReport();
  const { baseline } = report;
  const max_items = Math.max(OPENING_QUERIES.review.arguments.max_items, useBounds(...LISTS, ...RULE_LISTS).max_items);
  return (
    <>
      <PageHead title="What did this change do?" lead={baseline && <Provenance />} actions={<CompareLink />} />
      {baseline ? (
        <Ask command="review.get" args={openingArguments<"review.get">(report, "review", { max_items })}>
          {(review) => <ReviewPage review={review} baseline={baseline} />}
        </Ask>
      ) : (
        <NoBaseline />
      )}
    </>
  );
}
