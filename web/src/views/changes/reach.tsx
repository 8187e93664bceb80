import { cutList, ListCard } from "../../components/lists";
import type { Reached, Review, ReviewedChange } from "../../model";
import { ChainRow, describeVia } from "../node/calls/call-row";
import { UnplacedCard } from "../node/calls/unplaced";

/** Who leans on the changed code, outside what the change itself edited. */
export function ReachCards({ review, change }: { review: Review; change: ReviewedChange }) {
  const { revalidate, functions } = change;
  const callers = cutList(review, "change.revalidate.callers", revalidate.callers);
  const tests = cutList(review, "change.revalidate.tests", revalidate.tests);
  const unplaced = { rows: revalidate.unplacedCalls, total: revalidate.unplaced };
  const gone = new Set(
    functions.flatMap(({ change, node, before }) =>
      before && (change === "removed" || before.id !== node.id) ? before.id : [],
    ),
  );
  const chainRow = (row: Reached) => (
    <ChainRow key={row.node.id} row={row} gone={gone} remark={row.via === "reference" ? describeVia(row.via) : ""} />
  );
  const doubt = unplaced.total > 0 ? " An unplaced call, below, still may." : "";
  return (
    <>
      <ListCard
        title="Callers to check again"
        lead="Up to two calls from the changed code, and not edited."
        list={callers}
        param="callers"
        none={`No placed call leads there from unedited code.${doubt}`}
      >
        {chainRow}
      </ListCard>
      <ListCard
        title="Tests that reach it"
        lead="Within two calls, and not edited. It is not coverage."
        list={tests}
        param="tests"
        none="No unedited test is that near. A function’s “What depends on it” looks further."
      >
        {chainRow}
      </ListCard>
      <UnplacedCard list={unplaced} side="changes" />
    </>
  );
}
