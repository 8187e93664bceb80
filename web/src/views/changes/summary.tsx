import { Measure } from "../../components/finding-list";
import { cutList } from "../../components/lists";
import { CoreText } from "../../components/notice";
import { count, formatNumber } from "../../format";
import type { Review, ReviewedChange, ReviewedFinding } from "../../model";
import { isNotes, useReport } from "../../state/report";
import { linkTo } from "../../state/route";

const VERDICTS = {
  passed: { sign: "✓", title: "Passed" },
  failed: { sign: "✕", title: "Failed" },
  unable: { sign: "?", title: "Could not judge" },
};

const FAILING: Record<Review["gate"]["failOn"], string> = {
  regressed: "a new error fails, as does an old one that got worse by more than its rule’s tolerance",
  new: "only a new error fails",
  worsened: "a new error fails, as does an old one that got any worse",
  any: "every error fails, however old",
  none: "no error fails",
};
const NAMED_FINDINGS = 3;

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
  return parts.length ? `${LIST.format(parts)}.` : "It adds no finding, and makes none worse.";
}

function Failure({ finding }: { finding: ReviewedFinding }) {
  const { id, node, passesAt, value, advice } = finding;
  return (
    <li>
      <a href={linkTo("finding", { id })}>
        <code>{node.kind === "symbol" ? node.name : node.path}</code>
      </a>
      : <Measure finding={finding} />.
      {passesAt !== null &&
        ` To pass, bring it to ${formatNumber(passesAt)} or ${(value ?? 0) < passesAt ? "more" : "less"}.`}
      {advice.map((sentence) => ` ${sentence}`)}
    </li>
  );
}

function Credit({ review, change }: { review: Review; change: ReviewedChange }) {
  const [first] = change.simplified;
  if (!first) return null;
  const others = cutList(review, "change.simplified", change.simplified).total - 1;
  return (
    <li>
      It simplifies <code>{first.node.name}</code> from {formatNumber(first.complexityBefore ?? 0)} to{" "}
      {formatNumber(first.complexity ?? 0)}
      {others > 0 && `, and ${count(others, "more function")}`}.
    </li>
  );
}

function Split({ finding: { node, splitFrom } }: { finding: ReviewedFinding }) {
  return (
    splitFrom && (
      <li>
        <code>{node.name}</code> is over the limit, but took over code from <code>{splitFrom.node.name}</code>, which
        was too.
      </li>
    )
  );
}

function GateInUse({ gate: { failOn, requireComplete, rulesFrom }, counts }: Review) {
  return (
    <>
      Judged with{" "}
      <code>
        --fail-on {failOn}
        {requireComplete && " --require-complete"}
        {rulesFrom === "base" && " --rules-from base"}
      </code>
      : {FAILING[failOn]}.{counts.failing > 0 && " A waiver in the config accepts a finding."}
    </>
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
      <ul>
        {review.findings.failing.slice(0, NAMED_FINDINGS).map((finding) => (
          <Failure key={finding.id} finding={finding} />
        ))}
        {review.findings.other
          .filter(({ splitFrom }) => splitFrom)
          .slice(0, NAMED_FINDINGS)
          .map((finding) => (
            <Split key={finding.id} finding={finding} />
          ))}
        {change && (
          <>
            <li>{describeEdits(change, hasCode)}</li>
            <li>{describeFindings(review)}</li>
            <Credit review={review} change={change} />
          </>
        )}
      </ul>
      <p class="hint">
        <GateInUse {...review} /> The repository has{" "}
        <a href={linkTo("findings")}>{count(counts.open, "open finding")}</a>
        {counts.waived > 0 && `, and ${formatNumber(counts.waived)} waived`}.
      </p>
    </section>
  );
}
