import { Card } from "../../../components/layout";
import { listIn } from "../../../components/lists";
import { count, formatNumber } from "../../../format";
import type { Impact } from "../../../model";
import { waysIn } from "./blind-spots";

function Breakage({ impact }: { impact: Impact }) {
  const direct = listIn(impact, "callers").total;
  if (direct === 0) return <>No code outside tests was found to use it, which does not make an edit safe.</>;
  return (
    <>
      An edit could break <b>{count(direct, "caller")}</b> that {direct === 1 ? "uses" : "use"} it directly
      {impact.dependents > direct && (
        <>
          , and <b>{formatNumber(impact.dependents)}</b> in all
        </>
      )}
      .
    </>
  );
}

function Reach({ impact }: { impact: Impact }) {
  const tests = listIn(impact, "tests").total;
  const entries = listIn(impact, "entries").total;
  const fromEntries = <b>{count(entries, "entry point")}</b>;
  if (tests === 0)
    return (
      <>
        {entries > 0 && <>It is reached from {fromEntries}. </>}
        <b>No test</b> was found to reach it.
      </>
    );
  return (
    <>
      It is reached from <b>{count(tests, "test")}</b> in {count(listIn(impact, "testFiles").total, "file")}
      {entries > 0 && <>, and from {fromEntries}</>}.
    </>
  );
}

export function ImpactSummary({ impact }: { impact: Impact }) {
  const [nearest] = waysIn(listIn(impact, "blindSpots")).rows;
  return (
    <Card title="What breaks if I edit this?">
      <div class="prose">
        <p class="verdict">
          <Breakage impact={impact} /> <Reach impact={impact} />
        </p>
        <p class="muted">
          {nearest ? (
            <span class="caution">There may be more callers and tests. {nearest.message}</span>
          ) : (
            "We found no other way to it in this repository."
          )}{" "}
          Other repositories are not seen.
        </p>
      </div>
    </Card>
  );
}
