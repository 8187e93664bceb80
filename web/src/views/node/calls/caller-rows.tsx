import { listIn, useBounds } from "../../../components/lists";
import { Term } from "../../../components/term";
import { formatNumber } from "../../../format";
import { useAnswer } from "../../../state/answers";
import { linkTo } from "../../../state/route";

const CALLERS =
  "The functions and files that we found to call it. A framework, or code outside this repository, may call it too.";

function CallerRow({ id, inTests }: { id: string; inTests: boolean }) {
  const answer = useAnswer("calls.callers", { id, in_tests: inTests, ...useBounds("callers") });
  if (!answer?.ok) return null;
  const { total } = listIn(answer.data, "rows");
  return (
    <tr>
      <td class="wide">
        <Term definition={CALLERS}>{inTests ? "Callers in tests" : "Callers outside tests"}</Term>
      </td>
      <td class="number">
        <a href={linkTo("node", { id, tab: "calls" })}>
          <b>{total ? formatNumber(total) : "none found"}</b>
        </a>
      </td>
      <td class="number hint">{answer.data.blindSpots.length > 0 && "may be more"}</td>
    </tr>
  );
}

/** Render a symbol's numbers of callers as rows of its metrics table. They are the totals of its Calls tab. */
export function CallerRows({ id }: { id: string }) {
  return (
    <>
      <CallerRow id={id} inTests={false} />
      <CallerRow id={id} inTests />
    </>
  );
}
