/** Which snapshot the reader looks at, and which it is compared with. */
import { isServed } from "../engine/http-engine";
import type { Snapshot } from "../model";
import type { Params } from "./route";

/** In the URL, turns off the comparison that a report opens with. */
export const NO_BASELINE = "none";

export interface Moments {
  /** Newest first. */
  snapshots: Snapshot[];
  snapshot: Snapshot;
  baseline?: Snapshot;
  /** What the URL asks for and the report does not hold. */
  unknown?: string;
}

export function chooseMoments(snapshots: Snapshot[], params: Params): Moments {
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
  const place = commit ? `${commit.slice(0, 7)}${dirty ? edits : ""}` : `snapshot ${id}`;
  return [takenAt?.slice(0, 10), place, refs.join(", ")].filter(Boolean).join(" · ");
}
