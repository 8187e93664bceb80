import { useForgeLink } from "../components/forge-link";
import { Empty } from "../components/layout";
import { CoreText } from "../components/notice";
import { OutsideLink } from "../components/outside-link";
import type { NodeRef, Span } from "../model";
import { useAnswer } from "../state/answers";

const REASONS: Record<string, string> = {
  "not-in-export": "This source is not in the report.",
  "withheld-by-config": "This file’s source is never put in a report: no_source in the config covers it.",
  "withheld-with-authors": "This file lists the authors, whom this report hides.",
  "withheld-for-secrets": "A scanner found a secret in this file, so its source is left out.",
  untracked: "Git does not track this file, so its text is left out. Run git add on it to bring it in.",
  secret: "This finding is about a secret, so its lines are not shown.",
  "no-source": "This report was exported without source.",
  "not-a-source-file": "This is not a text file, so it has no source to show.",
  unreadable: "The file could not be read.",
  "changed-since-snapshot": "The file has changed since this snapshot was taken.",
};

/** Say why there is no source to show, and link to the forge if there is one. */
export function MissingSource({ reason, node, span }: { reason?: string | null; node?: NodeRef; span?: Span }) {
  const forge = useForgeLink(node, span ?? node?.span);
  const source = useAnswer("source.get", node && reason === "not-in-export" ? { id: node.id } : undefined);
  if (!reason) return <Empty>The file is empty.</Empty>;
  return (
    <Empty>
      {REASONS[reason] ?? `There is no source to show (${reason}).`}{" "}
      {source?.ok && <CoreText text={source.data.advice ?? ""} />}
      {forge && (
        <span class="empty-action">
          <OutsideLink class="button" href={forge.href}>
            Read it on {forge.name}, at this commit ↗
          </OutsideLink>
        </span>
      )}
    </Empty>
  );
}
