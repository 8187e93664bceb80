import { cutList, ListCard } from "../../components/lists";
import type { Reached, Review, ReviewedChange } from "../../model";
import { BlindSpotsCard } from "../node/calls/blind-spots";
import { ChainRow, describeVia } from "../node/calls/call-row";
import { UnknownTargetsCard } from "../node/calls/unknown-targets";

/** List the callers that depend on the changed code and were not edited themselves. */
export function ReachCards({ review, change }: { review: Review; change: ReviewedChange }) {
  const { revalidate, functions } = change;
  const callers = cutList(review, "change.revalidate.callers", revalidate.callers);
  const unknownCalls = { rows: revalidate.unplacedCalls, total: revalidate.unplaced };
  const gone = new Set(
    functions.flatMap(({ change, node, before }) =>
      before && (change === "removed" || before.id !== node.id) ? before.id : [],
    ),
  );
  const chainRow = (row: Reached) => (
    <ChainRow key={row.node.id} row={row} gone={gone} remark={row.line === null ? describeVia(row.via) : ""} />
  );
  const blindSpots = cutList(review, "change.revalidate.blindSpots", revalidate.blindSpots);
  const doubt = blindSpots.total > 0 ? " There may still be some, for the reasons below." : "";
  return (
    <>
      <ListCard
        title="Callers to check again"
        lead="Code that was not edited, and is at most two calls away from the changed code."
        list={callers}
        param="callers"
        found
        none={`No known call leads from unedited code to the changed code.${doubt}`}
      >
        {chainRow}
      </ListCard>
      <BlindSpotsCard list={blindSpots} />
      <UnknownTargetsCard list={unknownCalls} side="changes" />
    </>
  );
}
