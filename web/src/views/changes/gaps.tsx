import { Card } from "../../components/layout";
import { listIn, Rows } from "../../components/lists";
import { nodeHref } from "../../components/node-link";
import { CoreText } from "../../components/notice";
import { count } from "../../format";
import type { Review } from "../../model";
import { isNotes, useReport } from "../../state/report";

/** Say which rules were not run. Most rules are about code, so for a folder of notes they are only counted. */
function describeRulesNotRun({ rulesNotRun }: Review, hasCode: boolean): string[] {
  if (hasCode || rulesNotRun.length === 0)
    return rulesNotRun.map(({ rule, reason }) => `The rule ${rule} was not run: ${reason}`);
  return [`${count(rulesNotRun.length, "rule")} could not be run. Findings says which, and why.`];
}

export function GapsCard({ review }: { review: Review }) {
  const gaps = listIn(review, "notAnalysed");
  const hasCode = !isNotes(useReport());
  const unparsed = hasCode && review.change?.counts.unparsedFiles;
  const unknownCalls = review.change?.revalidate.unplaced ?? 0;
  const remarks = [
    ...(review.unparsed?.message ? [review.unparsed.message] : []),
    ...(unparsed ? [`${count(unparsed, "changed file")} ${unparsed === 1 ? "was" : "were"} not parsed as code.`] : []),
    ...(unknownCalls
      ? [`We do not know the target of ${count(unknownCalls, "call")} that may lead to the changed code.`]
      : []),
    ...describeRulesNotRun(review, hasCode),
  ];
  return (
    <Card title="What was not analysed">
      {gaps.total + remarks.length === 0 && <p class="list-foot">Every changed file was read, and every rule ran.</p>}
      <Rows list={gaps} param="gaps">
        {({ node, path, line, message }) => (
          <li class="remark">
            {node ? (
              <a href={nodeHref(node, line ?? undefined)}>{line ? `${node.path}:${line}` : node.path}</a>
            ) : (
              path && <code>{path}</code>
            )}{" "}
            <CoreText text={message} />
          </li>
        )}
      </Rows>
      <ul class="rows">
        {remarks.map((remark) => (
          <li key={remark} class="remark muted">
            {remark}
          </li>
        ))}
      </ul>
    </Card>
  );
}
