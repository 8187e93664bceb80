import { Card } from "../../components/layout";
import { cutList, Rows } from "../../components/lists";
import { Path } from "../../components/node-link";
import { count, formatExactPercent, formatNumber } from "../../format";
import type { Review } from "../../model";
import { CoverageKey } from "../../source/line-coverage";
import { LineRanges, UnmeasuredRow } from "../health/coverage-rows";
import { lineHref } from "./diff/choices";

/** List the changed lines that no test runs, each linked to its place in the diff. */
export function CoverageCard({ review }: { review: Review }) {
  const coverage = review.change?.coverage;
  if (!coverage || !(coverage.total || coverage.notMeasured.length)) return null;
  const { covered, total, share, branches } = coverage;
  const title = total
    ? `Tests run ${formatNumber(covered ?? 0)} of ${count(total, "changed line")} (${formatExactPercent(share ?? 0)})`
    : "The coverage of this change is not known";
  return (
    <Card
      title={title}
      lead={!!total && "Only lines of production code that can run are counted."}
      actions={!!total && <CoverageKey withBranches={!!branches} />}
    >
      <Rows param="uncovered" list={cutList(review, "change.coverage.files", coverage.files)}>
        {({ node, covered, total, uncovered }) => (
          <li key={node.id} class="coverage-row">
            <Path path={node.path} />
            {uncovered.length > 0 && (
              <span>
                Not covered: <LineRanges ranges={uncovered} href={(line) => lineHref(node.id, line, "new")} />
              </span>
            )}
            <span class="hint number">
              {formatNumber(covered)} of {formatNumber(total)}
            </span>
          </li>
        )}
      </Rows>
      <Rows param="unmeasured" list={cutList(review, "change.coverage.notMeasured", coverage.notMeasured)}>
        {(file) => <UnmeasuredRow key={file.node.id} file={file} />}
      </Rows>
    </Card>
  );
}
