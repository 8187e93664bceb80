import { type List, ListCard } from "../../../components/lists";
import { nodeHref } from "../../../components/node-link";
import type { Traversal } from "../../../model";

type BlindSpot = Traversal["blindSpots"][number];

/** Keep the blind spots by which the code may be reached. The others are about what it calls. */
export function waysIn({ rows, total }: List<BlindSpot>): List<BlindSpot> {
  const kept = rows.filter(({ code }) => code !== "unknown_callee");
  return { rows: kept, total: total - (rows.length - kept.length) };
}

/** Say why the callers and tests beside this card may not be all. There is no card if they are. */
export function BlindSpotsCard({ list }: { list: List<BlindSpot> }) {
  return (
    <ListCard
      title="Why there may be more"
      lead="We do not follow these ways, so callers and tests that take them are not listed."
      list={list}
      param="blind"
    >
      {({ code, message, node, at, line }) => {
        const place = at ?? node;
        return (
          <li key={code} class="remark">
            <p>{message}</p>
            {place && <a href={nodeHref(place, line ?? undefined)}>Show where</a>}
          </li>
        );
      }}
    </ListCard>
  );
}
