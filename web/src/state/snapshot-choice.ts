/** Works out from the URL which snapshot is shown, and which one it is compared with. */
import { isServed } from "../engine/http-engine";
import type { Snapshot } from "../model";
import type { Params } from "./route";
import { findSnapshot, nameSnapshot } from "./snapshot-names";

/** The value of the `baseline` parameter that turns off the default comparison. */
export const NO_BASELINE = "none";

export interface SnapshotChoice {
  /** All snapshots, the latest in time first. */
  snapshots: Snapshot[];
  snapshot: Snapshot;
  baseline?: Snapshot;
  /** The parameters that name a snapshot which the report does not hold. */
  unknown: ("snapshot" | "baseline")[];
}

/** Order two snapshots by time. Ids tell only the order in which they were analysed, so they just break ties. */
function byTime(one: Snapshot, other: Snapshot): number {
  const seconds = ({ takenAt }: Snapshot) => (takenAt ? Date.parse(takenAt) : 0);
  const edits = one.commit === other.commit ? Number(one.dirty) - Number(other.dirty) : 0;
  return seconds(one) - seconds(other) || edits || one.id - other.id;
}

/** The base of an export precedes its head whatever their times, which `--as-of` can change. */
export function isEarlier(one: Snapshot, other: Snapshot): boolean {
  const areEnds = (base: Snapshot, head: Snapshot) => base.refs.includes("base") && head.refs.includes("head");
  return one !== other && (areEnds(one, other) || (!areEnds(other, one) && byTime(one, other) < 0));
}

export function chooseSnapshots(listed: Snapshot[], params: Params): SnapshotChoice {
  const find = (name?: string) => (name ? findSnapshot(listed, name) : undefined);
  const head = find("head") ?? listed[0];
  if (!head) throw new Error("This report holds no snapshot.");
  const snapshot = find(params.snapshot) ?? head;
  const base = find("base");
  const usual = base && (snapshot === head || isEarlier(base, snapshot)) ? base : undefined;
  const isUnknown = (param: string) => !!params[param] && !find(params[param]);
  return {
    snapshots: [...listed].sort((one, other) => byTime(other, one)),
    snapshot,
    baseline: params.baseline ? find(params.baseline) : usual,
    unknown: (["snapshot", "baseline"] as const).filter(
      (param) => isUnknown(param) && !(param === "baseline" && params.baseline === NO_BASELINE),
    ),
  };
}

/** Return the parameters that show `snapshot` beside `baseline`, and will mean the same after the next export. */
export function pinnedParams({ snapshots, snapshot, baseline }: Omit<SnapshotChoice, "unknown">) {
  return {
    snapshot: nameSnapshot(snapshots, snapshot),
    baseline: baseline ? nameSnapshot(snapshots, baseline) : NO_BASELINE,
  };
}

export function describeSnapshot({ id, commit, takenAt, dirty, refs }: Snapshot): string {
  // While files are watched, several snapshots are edits of one commit.
  const edits = isServed() ? ` + edits #${id}` : " + edits";
  const label = commit ? `${commit.slice(0, 7)}${dirty ? edits : ""}` : `snapshot ${id}`;
  return [takenAt?.slice(0, 10), label, refs.join(", ")].filter(Boolean).join(" · ");
}
