import type { ComponentChildren } from "preact";
import { Ask } from "../../components/ask";
import { useForgeLink } from "../../components/forge-link";
import { OutsideLink } from "../../components/outside-link";
import type { Result } from "../../engine/engine";
import type { EditedFunction, NodeRef, Snapshot } from "../../model";
import { MissingSource } from "../../source/missing-source";
import { SourceDiff, type Version } from "../../source/source-diff";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { pinnedParams } from "../../state/snapshot-choice";

type Source = Result<"source.get">;

interface Props {
  row: EditedFunction;
  baseline: Snapshot;
  wholeHref?: string;
}

function WithSource(props: { node: NodeRef | null; at: Snapshot; children: (source?: Source) => ComponentChildren }) {
  if (!props.node) return <>{props.children()}</>;
  return (
    <Ask command="source.get" args={{ id: props.node.id, snapshot: props.at.id }}>
      {props.children}
    </Ask>
  );
}

function versionOf(source?: Source): Version | undefined {
  const [first] = source?.windows ?? [];
  return (
    source && first && { ...first, path: source.node.path, text: source.windows.map(({ text }) => text).join("\n") }
  );
}

/** Show the diff only if both versions are complete. Otherwise it would show edits that nobody made. */
function Compared({ then, now, wholeHref }: { then?: Source; now?: Source; wholeHref?: string }) {
  const lacking = [then, now].filter((source) => source && !source.complete);
  const reason = lacking[0]?.missing;
  if (lacking.length === 0) return <SourceDiff before={versionOf(then)} after={versionOf(now)} wholeHref={wholeHref} />;
  if (reason !== "not-in-export") return <MissingSource reason={reason} />;
  const which = lacking.length > 1 || !then || !now ? "" : lacking[0] === then ? " as it was" : " as it is now";
  return (
    <p class="empty">
      The report does not hold this function’s source{which}, so there is no diff. It carries the functions that changed
      between <code>--base</code> and the head.
    </p>
  );
}

function OnForge({ label, node, at }: { label: string; node: NodeRef | null; at: Snapshot }) {
  const link = useForgeLink(node ?? undefined, node?.span, at);
  if (!link || at.dirty) return null;
  return (
    <OutsideLink href={link.href}>
      {label} on {link.name} ↗
    </OutsideLink>
  );
}

export function FunctionSource({ row: { change, node, before }, baseline, wholeHref }: Props) {
  const { snapshot, snapshots } = useReport();
  const after = change === "removed" ? null : node;
  const snapshotParams = after ? {} : pinnedParams({ snapshots, snapshot: baseline });
  return (
    <>
      <WithSource node={before} at={baseline}>
        {(then) => (
          <WithSource node={after} at={snapshot}>
            {(now) => <Compared then={then} now={now} wholeHref={wholeHref} />}
          </WithSource>
        )}
      </WithSource>
      <p class="list-foot edit-links">
        <a href={linkTo("node", { id: node.id, ...snapshotParams })}>Details</a>
        <a href={linkTo("node", { id: node.id, tab: "impact", ...snapshotParams })}>
          What {after ? "depends" : "depended"} on it
        </a>
        <OnForge label="Before" node={before} at={baseline} />
        <OnForge label="After" node={after} at={snapshot} />
      </p>
    </>
  );
}
