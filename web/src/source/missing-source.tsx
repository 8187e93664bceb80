import { useForgeLink } from "../components/forge-link";
import { Empty } from "../components/layout";
import { OutsideLink } from "../components/outside-link";
import type { NodeRef, Span } from "../model";
import { useReport } from "../state/report";

const REASONS: Record<string, string> = {
  "not-in-export":
    "This source is not in the report, which holds the code of current findings and top hotspots. " +
    "Export with --source full to include all of it.",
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

const NOTE_LEFT_OUT = "The report does not hold this text. Export with --source full to include it.";
const NOTE_WITHOUT_GIT = "A note in a folder without git may be private. Export with --source full to include it.";

/** Say why there is no source to show, and link to the forge if there is one. */
export function MissingSource({ reason, node, span }: { reason?: string | null; node?: NodeRef; span?: Span }) {
  const forge = useForgeLink(node, span ?? node?.span);
  const { description, snapshot } = useReport();
  const aboutNote = snapshot.commit ? NOTE_LEFT_OUT : NOTE_WITHOUT_GIT;
  const isNote = description.capabilities.onlyDocuments && reason === "not-in-export";
  if (!reason) return <Empty>The file is empty.</Empty>;
  return (
    <Empty>
      {isNote ? aboutNote : (REASONS[reason] ?? `There is no source to show (${reason}).`)}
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
