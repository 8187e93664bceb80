import type { NodeRef, Snapshot, Span } from "../model";
import { useReport } from "../state/report";
import { isEarlier } from "../state/snapshot-choice";
import { OutsideLink } from "./outside-link";

interface Forge {
  name: string;
  tree: string;
  commit: string;
  compare?: string;
  anchor: (span: Span) => string;
}

const FORGES: Record<string, Forge> = {
  github: {
    name: "GitHub",
    tree: "blob",
    commit: "commit",
    compare: "compare",
    anchor: (span) => `#L${span.startLine}-L${span.endLine}`,
  },
  gitlab: {
    name: "GitLab",
    tree: "-/blob",
    commit: "-/commit",
    compare: "-/compare",
    anchor: (span) => `#L${span.startLine}-${span.endLine}`,
  },
  bitbucket: {
    name: "Bitbucket",
    tree: "src",
    commit: "commits",
    anchor: (span) => `#lines-${span.startLine}:${span.endLine}`,
  },
};

export function useForge(): (Forge & { url: string }) | undefined {
  const { forge: name, url } = useReport().description.project;
  const forge = FORGES[name ?? ""];
  return forge && url && /^https?:\/\//.test(url) ? { ...forge, url } : undefined;
}

/** Show a commit's short hash, as a link to the forge (GitHub, GitLab or Bitbucket) if there is one. */
export function CommitLink({ hash }: { hash: string }) {
  const forge = useForge();
  const short = <code>{hash.slice(0, 7)}</code>;
  return forge ? <OutsideLink href={`${forge.url}/${forge.commit}/${hash}`}>{short}</OutsideLink> : short;
}

/** Link to the forge's diff from the baseline. Both sides must be commits, and the baseline must be the earlier. */
export function CompareLink() {
  const { snapshot, baseline } = useReport();
  const forge = useForge();
  const committed = [snapshot, baseline].every((side) => side?.commit && !side.dirty);
  if (!forge?.compare || !baseline || !committed || !isEarlier(baseline, snapshot)) return null;
  const href = `${forge.url}/${forge.compare}/${baseline.commit}...${snapshot.commit}`;
  return (
    <OutsideLink class="button" href={href}>
      Whole diff on {forge.name} ↗
    </OutsideLink>
  );
}

/** Return the node's URL on the forge at the snapshot's commit, or undefined without a forge or a commit. */
export function useForgeLink(
  node?: NodeRef,
  span?: Span | null,
  at?: Snapshot,
): { name: string; href: string } | undefined {
  const report = useReport();
  const snapshot = at ?? report.snapshot;
  const forge = useForge();
  if (!node || !forge || !snapshot.commit) return undefined;
  const path = node.path.split("/").map(encodeURIComponent).join("/");
  const href = `${forge.url}/${forge.tree}/${snapshot.commit}/${path}${span ? forge.anchor(span) : ""}`;
  return { name: forge.name, href };
}

export function ForgeLink({ node, span = node.span }: { node: NodeRef; span?: Span | null }) {
  const link = useForgeLink(node, span);
  if (!link) return null;
  return (
    <OutsideLink class="button" href={link.href}>
      Open on {link.name} ↗
    </OutsideLink>
  );
}
