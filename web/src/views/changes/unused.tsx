import { cutList, ListCard } from "../../components/lists";
import type { Review } from "../../model";
import { UnusedRow, unusedKey } from "../health/unused-row";

export function LeftUnusedCard({ review }: { review: Review }) {
  return (
    <ListCard
      title="Left unused"
      lead="This change removed their last use, or added them without one. It does not fail the check."
      param="unused"
      list={cutList(review, "change.leftUnused", review.change?.leftUnused ?? [])}
    >
      {(row) => <UnusedRow key={unusedKey(row)} row={row} />}
    </ListCard>
  );
}
