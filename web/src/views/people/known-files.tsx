import { Pager } from "../../components/controls";
import { NodeLink } from "../../components/node-link";
import type { Result } from "../../engine/engine";
import { count } from "../../format";
import { PersonLink } from "./author";

type KnownFile = Result<"person.get">["rows"][number];

export const FILES_ON_A_PAGE = 10;

function NextBest({ best }: { best: KnownFile["nextBest"] }) {
  if (!best) return <>Nobody else who is active has worked on it, or knows any code.</>;
  const why = best.folder
    ? `has no substantial commit to it, but knows ${best.folder.id || "the repository"} best of the others`
    : best.knows
      ? "knows it too"
      : `worked on it in ${count(best.commits, "substantial commit")}`;
  return (
    <>
      Next best: <PersonLink {...best} />, who {why}.
    </>
  );
}

export function KnownFiles({ rows, total }: { rows: KnownFile[]; total: number }) {
  return (
    <>
      <ul class="rows">
        {rows.map(({ node, loc, nextBest }) => (
          <li key={node.id} class="item">
            <NodeLink node={node} />
            <span class="hint number">{count(loc, "line")}</span>
            <p class="hint">
              <NextBest best={nextBest} />
            </p>
          </li>
        ))}
      </ul>
      <Pager total={total} size={FILES_ON_A_PAGE} />
    </>
  );
}
