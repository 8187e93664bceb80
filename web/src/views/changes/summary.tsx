import { CoreText } from "../../components/notice";
import { count, formatNumber } from "../../format";
import type { Review, ReviewedChange } from "../../model";
import { isNotes, useReport } from "../../state/report";
import { linkTo } from "../../state/route";

const VERDICTS = {
  passed: { sign: "✓", title: "Passed" },
  failed: { sign: "✕", title: "Failed" },
  unable: { sign: "?", title: "Could not judge" },
};

const LIST = new Intl.ListFormat("en-GB");

function describeEdits({ counts: { files, functions, testFunctions } }: ReviewedChange, withCode: boolean): string {
  if (files === 0) return "No file changed.";
  if (!withCode) return `It changes ${count(files, "file")}.`;
  const own = functions ? count(functions, "function") : "no function";
  const tests = !testFunctions
    ? ""
    : `${functions ? "" : " outside tests"}, and ${formatNumber(testFunctions)} in tests`;
  return `It changes ${count(files, "file")}: ${own}${tests}.`;
}

function describeFindings({ counts }: Review): string {
  const moves: [number, string, string][] = [
    [counts.new, "is new", "are new"],
    [counts.worsened, "got worse", "got worse"],
    [counts.improved, "got better", "got better"],
    [counts.resolved, "is resolved", "are resolved"],
    [counts.undated + counts.unconfirmed, "could not be compared", "could not be compared"],
  ];
  const parts = moves
    .filter(([total]) => total > 0)
    .map(([total, one, many], index) =>
      [index ? formatNumber(total) : count(total, "finding"), total === 1 ? one : many].join(" "),
    );
  return parts.length ? `${LIST.format(parts)}.` : "No finding is new or worse.";
}

function describeReach({ counts: { callers, tests }, revalidate }: ReviewedChange): string {
  const who = LIST.format([callers && count(callers, "caller"), tests && count(tests, "test")].flatMap((s) => s || []));
  const more = revalidate.unplaced ? ", and there may be more" : "";
  return `${who} that it did not edit ${callers + tests === 1 ? "reaches" : "reach"} the changed code${more}.`;
}

/** Name the function whose complexity rose the most, which the core lists first. */
function Rise({ change }: { change: ReviewedChange }) {
  const [first] = change.functions;
  if (!first || first.inTests || first.complexity === null) return null;
  const { node, complexity, complexityBefore } = first;
  if (complexity <= (complexityBefore ?? 0)) return null;
  return (
    <li>
      The largest rise in complexity is in <code>{node.name}</code>:{" "}
      {complexityBefore === null ? "new, at" : `from ${formatNumber(complexityBefore)} to`} {formatNumber(complexity)}.
    </li>
  );
}

export function Summary({ review }: { review: Review }) {
  const { verdict, message, change, counts } = review;
  const hasCode = !isNotes(useReport());
  return (
    <section class="card outcome" data-outcome={verdict}>
      <span class="outcome-sign" aria-hidden="true">
        {VERDICTS[verdict].sign}
      </span>
      <h2>
        {VERDICTS[verdict].title}. <CoreText text={message} />
      </h2>
      {change && (
        <ul>
          <li>{describeEdits(change, hasCode)}</li>
          <li>{describeFindings(review)}</li>
          <Rise change={change} />
          {change.counts.callers + change.counts.tests > 0 && <li>{describeReach(change)}</li>}
        </ul>
      )}
      <p class="hint">
        Only a new error fails here, as in <code>coresample check</code> by default. The repository has{" "}
        <a href={linkTo("findings")}>{count(counts.open, "open finding")}</a>
        {counts.waived > 0 && `, and ${formatNumber(counts.waived)} waived`}.
      </p>
    </section>
  );
}
