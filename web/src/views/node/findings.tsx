import { Answer } from "../../components/ask";
import { countFindings, FindingList } from "../../components/finding-list";
import { Card } from "../../components/layout";
import { SeeAll } from "../../components/lists";
import { kindOfId } from "../../ids";
import type { Finding, Span } from "../../model";
import { compared } from "../../queries";
import { useAnswer } from "../../state/answers";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";

const LISTED = 5;
/** More than are listed: each marks its lines in the source, and resolved ones are listed last. */
const MOST_FINDINGS = 500;

const isResolved = (finding: Finding) => finding.status === "resolved";

function useFindings(id: string) {
  const report = useReport();
  const limit = kindOfId(id) === "folder" && !report.baseline ? LISTED : MOST_FINDINGS;
  return useAnswer("findings.list", { ...compared(report), scope: id, limit, facets: !!report.baseline });
}

/** The lines that findings point at, in order. A resolved finding's are those of the baseline, so it marks none. */
export function useFlaggedLines(id: string): Span[] {
  const findings = useFindings(id);
  return (findings?.ok ? findings.data.rows : [])
    .filter((finding) => !isResolved(finding))
    .flatMap((finding) => finding.range ?? finding.node.span ?? [])
    .sort((a, b) => a.startLine - b.startLine);
}

export function FindingsCard({ id }: { id: string }) {
  return (
    <Answer envelope={useFindings(id)} quiet>
      {({ rows, total, facets }) =>
        total > 0 && (
          <Card
            title={countFindings(total, facets?.status)}
            actions={<SeeAll href={linkTo("findings", { scope: id })} total={total} shown={LISTED} />}
          >
            <FindingList
              findings={rows.toSorted((a, b) => Number(isResolved(a)) - Number(isResolved(b))).slice(0, LISTED)}
            />
          </Card>
        )
      }
    </Answer>
  );
}
