import { Fragment } from "preact";
import { Ask } from "../../components/ask";
import { Card, Empty } from "../../components/layout";
import type { Result } from "../../engine/engine";
import { count, describeSpan } from "../../format";
import type { Span } from "../../model";
import { linkWith } from "../../state/route";

type Explanation = Result<"complexity.explain">;
type Extraction = NonNullable<Explanation["extractions"]>[number];
type GuardClause = NonNullable<Explanation["guardClause"]>;

const GUARD_STEPS: Record<GuardClause["kind"], string> = {
  return: "Invert its condition and return early.",
  continue: "Invert its condition and continue with the loop's next turn.",
  invert: "Invert its condition, so that the short branch that exits comes first.",
  "drop-else": "Its first branch always exits, so remove the else.",
};
const COPIES_OR_MOVES_VALUES = ["go", "rust"];

function LinesLink(span: Span) {
  return <a href={linkWith({ line: span.startLine, to: span.endLine })}>{describeSpan(span)}</a>;
}

/** List the variables, or only count them if the report does not have their names. */
function Variables({ names, total }: { names: string[] | null; total: number }) {
  if (!total) return <>nothing</>;
  if (!names) return <>{count(total, "variable")}</>;
  return (
    <>
      {names.map((name, index) => (
        <Fragment key={index}>
          {index > 0 && (index === total - 1 ? " and " : ", ")}
          <code>{name}</code>
        </Fragment>
      ))}
    </>
  );
}

function ExtractionItem({ run, before }: { run: Extraction; before: number | null }) {
  return (
    <li>
      <p>
        <strong>
          Extract <LinesLink {...run} />
        </strong>{" "}
        into {run.awaits ? "an async" : "a"} function that takes <Variables names={run.inputs} total={run.inputCount} />
        , and returns <Variables names={run.outputs} total={run.outputCount} />.
        {run.propagatesErrors && (
          <>
            {" "}
            The lines use <code>?</code>, so make it fallible and call it with <code>?</code>.
          </>
        )}
      </p>
      <div class="muted">
        Complexity falls from {before} to {run.complexityAfter}, and the new function has {run.extractedComplexity}.
      </div>
    </li>
  );
}

function GuardItem({ guard, before }: { guard: GuardClause; before: number | null }) {
  return (
    <li>
      <p>
        <strong>
          Make a guard clause of the <code>if</code> at <LinesLink startLine={guard.line} endLine={guard.line} />.
        </strong>{" "}
        {GUARD_STEPS[guard.kind]} That takes a level of nesting from <LinesLink {...guard} />.
      </p>
      <div class="muted">
        Complexity falls from {before} to {guard.complexityAfter}.
      </div>
    </li>
  );
}

function Suggestions({ explained, language }: { explained: Explanation; language?: string }) {
  const { extractions, guardClause, complexity } = explained;
  if (!extractions) return null;
  const total = extractions.length + (guardClause ? 1 : 0);
  if (!total) {
    return (
      <Card title="How to simplify it">
        <Empty>
          We found no sizeable block that can move as it is. Blocks that return early or share many variables have to be
          restructured first.
        </Empty>
      </Card>
    );
  }
  return (
    <Card title="How to simplify it">
      <div class="prose">
        <ul class="suggestions">
          {extractions.map((run) => (
            <ExtractionItem key={run.startLine} run={run} before={complexity} />
          ))}
          {guardClause && <GuardItem guard={guardClause} before={complexity} />}
        </ul>
        <p class="muted">
          {total > 1 && "Each figure is for that change alone. "}
          {extractions.length > 0 &&
            COPIES_OR_MOVES_VALUES.includes(language ?? "") &&
            "Pass by reference any value that the lines change in place. "}
          Types were not checked, so run the tests afterwards.
        </p>
      </div>
    </Card>
  );
}

/** Suggest what to extract from a function. Render nothing for a function that was not searched for suggestions. */
export function SimplifyCard({ id, language }: { id: string; language?: string }) {
  return (
    <Ask command="complexity.explain" args={{ id }} quiet>
      {(explained) => <Suggestions explained={explained} language={language} />}
    </Ask>
  );
}
