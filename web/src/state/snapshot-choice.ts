/** Works out from the URL which snapshot is shown, and which one it is compared with. */
import { isServed } from "../engine/http-engine";
import type { Snapshot } from "../model";
import type { Params } from "./route";

/** The value of the `baseline` parameter that turns off the default comparison. */
export const NO_BASELINE = "none";

export interface SnapshotChoice {
  /** All snapshots, newest first. */
  snapshots: Snapshot[];
  snapshot: Snapshot;
  baseline?: Snapshot;
  /** A snapshot that the URL names but the report does not hold. */
  unknown?: string;
}

export function chooseSnapshots(snapshots: Snapshot[], params: Params): SnapshotChoice {
  const find = (ref?: string) => snapshots.find(({ id, refs }) => String(id) === ref || refs.includes(ref ?? ""));
  const head = find("head") ?? snapshots[0];
  if (!head) throw new Error("This report holds no snapshot.");
  const snapshot = find(params.snapshot) ?? head;
  const base = find("base");
  const usual = base && (snapshot === head || base.id < snapshot.id) ? base : undefined;
  const named = [params.snapshot, params.baseline === NO_BASELINE ? undefined : params.baseline];
  return {
    snapshots,
    snapshot,
    baseline: params.baseline ? find(params.baseline) : usual,
    unknown: named.find((ref) => ref && !find(ref)),
  };
}

export function describeSnapshot({ id, commit, takenAt, dirty, refs }: Snapshot): string {
  // While files are watched, several snapshots are edits of one commit.
  const edits = isServed() ? ` + edits #${id}` : " + edits";
  const label = commit ? `${commit.slice(0, 7)}${dirty ? edits : ""}` : `snapshot ${id}`;
  return [takenAt?.slice(0, 10), label, refs.join(", ")].filter(Boolean).join(" · ");
}
