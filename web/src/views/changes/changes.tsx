import { Ask } from "../../components/ask";
import { CompareLink } from "../../components/forge-link";
import { Card, Empty, PageHead, PageTabs } from "../../components/layout";
import { useBounds } from "../../components/lists";
import { Provenance } from "../../components/provenance";
import { RunAgain } from "../../components/run-again";
import type { Review, Snapshot } from "../../model";
import { OPENING_QUERIES, openingArguments } from "../../queries";
import { useAnswer } from "../../state/answers";
import { isNotes, useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { CoverageCard } from "./coverage";
import { WholeDiff } from "./diff/whole-diff";
import { FindingCards, RulesCard } from "./findings";
import { FunctionsCard } from "./functions";
import { GapsCard } from "./gaps";
import { HotspotsCard, MissedFilesCard } from "./history";
import { PackagesCard } from "./packages";
import { PublicApiCard } from "./public-api";
import { ReachCards } from "./reach";
import { Summary } from "./summary";
import { TestsCard } from "./tests";
import { LeftUnusedCard } from "./unused";

const LISTS = ["worse", "better", "functions", "callers", "changes.unplaced", "hotspots", "usual", "gaps"];
const RULE_LISTS = ["rules", "waivers"];

/** Show what the change reaches beyond its own lines. */
function Impact({ review, baseline }: { review: Review; baseline: Snapshot }) {
  const { change } = review;
  const hasCode = !isNotes(useReport());
  if (!change) return <Empty>The two snapshots’ figures cannot be compared.</Empty>;
  return (
    <div class="columns two-columns">
      <div class="stack">
        {hasCode && <FunctionsCard review={review} change={change} baseline={baseline} />}
        {hasCode && <HotspotsCard review={review} change={change} />}
        <MissedFilesCard review={review} change={change} />
        <PackagesCard />
      </div>
      <div class="stack">
        {hasCode && <PublicApiCard review={review} />}
        {hasCode && <TestsCard baseline={baseline} />}
        {hasCode && <ReachCards review={review} change={change} />}
        {review.verdict !== "unable" && <GapsCard review={review} />}
      </div>
    </div>
  );
}

/** Count the files as the diff does. A review knows nothing of modes, symbolic links or excluded files. */
function useFilesOfDiff(review: Review): Review {
  const list = useAnswer("diff.list", openingArguments<"diff.list">(useReport(), "changedFiles"));
  const { change } = review;
  if (!change || !list?.ok) return review;
  return { ...review, change: { ...change, counts: { ...change.counts, files: list.data.total } } };
}

function ReviewPage({ baseline, ...props }: { review: Review; baseline: Snapshot }) {
  const [report, review] = [useReport(), useFilesOfDiff(props.review)];
  const tab = report.params.tab === "impact" ? "impact" : "diff";
  const titles = { diff: "Diff", impact: isNotes(report) ? "Impact" : "Functions and impact" };
  return (
    <div class="stack changes-page">
      <Summary review={review} />
      <RulesCard review={review} />
      {(review.verdict === "unable" || !review.change) && <GapsCard review={review} />}
      <FindingCards review={review} />
      <CoverageCard review={review} />
      <LeftUnusedCard review={review} />
      <PublicApiCard review={review} urgent />
      <PageTabs label="Parts of the change" current={tab} titles={titles} href={(tab) => linkTo("changes", { tab })} />
      {tab === "diff" ? <WholeDiff /> : <Impact review={review} baseline={baseline} />}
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
  const max_items = Math.max(
    OPENING_QUERIES.review.arguments.max_items,
    useBounds(...LISTS, "api", "uncovered", "unused", "unmeasured", ...RULE_LISTS).max_items,
  );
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
