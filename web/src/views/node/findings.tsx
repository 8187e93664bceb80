import { Answer } from "../../components/ask";
import { countFindings, FindingList } from "../../components/finding-list";
import { Card } from "../../components/layout";
import { SeeAll } from "../../components/lists";
import { firstLineOf } from "../../format";
import { kindOfId } from "../../ids";
import type { Finding, Span } from "../../model";
import { compared } from "../../queries";
import { useAnswer } from "../../state/answers";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";

const LISTED = 5;
/**
 * More findings are fetched than listed, because each marks its lines in the source, and resolved ones are sorted last.
 */
const MAX_FINDINGS = 500;

const isResolved = (finding: Finding) => finding.status === "resolved";

function useFindings(id: string) {
  const report = useReport();
  const limit = kindOfId(id) === "folder" && !report.baseline ? LISTED : MAX_FINDINGS;
  return useAnswer("findings.list", { ...compared(report), scope: id, limit, facets: !!report.baseline });
}

/**
 * Return the spans that findings point at, in order. A finding on a whole symbol points at its first line. Resolved
 * findings are left out, because their lines are the baseline's.
 */
export function useFlaggedLines(id: string): Span[] {
  const findings = useFindings(id);
  return (findings?.ok ? findings.data.rows : [])
    .filter((finding) => !isResolved(finding))
    .flatMap(({ range, node }) => range ?? (node.span ? firstLineOf(node.span) : []))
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
