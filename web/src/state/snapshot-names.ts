/**
 * Names snapshots in URLs by their content, because every export numbers its snapshots anew.
 *
 * A commit is `3f2a9c81d07b`. With uncommitted edits it is `3f2a9c81d07b-5e0c77aa`, which ends as the snapshot's
 * digest does, and a folder without git is `files-5e0c77aa`. If several snapshots have one name, all but the
 * preferred one add their id, as in `3f2a9c81d07b.4`.
 */
import type { Snapshot } from "../model";

const NAME = /^(files|[0-9a-f]{7,64})(?:-([0-9a-f]{8,64}))?(?:\.(\d+))?$/;

/** Return the parts of a name, or undefined for a ref or an id. */
export function parseName(name: string) {
  const [, commit, digest, id] = NAME.exec(name.toLowerCase()) ?? [];
  return commit ? { commit: commit === "files" ? undefined : commit, digest, id: Number(id) } : undefined;
}

/** Find a snapshot by its name, a ref, or the id that the links of earlier versions have. */
export function findSnapshot(snapshots: Snapshot[], name: string): Snapshot | undefined {
  const direct = snapshots.find(({ id, refs }) => String(id) === name || refs.includes(name));
  const wanted = parseName(name);
  if (direct || !wanted) return direct;
  const matches = snapshots.filter(
    ({ commit, dirty, digest }) =>
      (wanted.commit ? commit?.startsWith(wanted.commit) : !commit && wanted.digest) &&
      (wanted.digest ? digest.endsWith(wanted.digest) : !dirty),
  );
  if (matches.some(({ commit }) => commit !== matches[0]?.commit)) return undefined;
  const withRef = (ref: string) => matches.find(({ refs }) => refs.includes(ref));
  const newest = matches.sort((one, other) => other.id - one.id)[0];
  return matches.find(({ id }) => id === wanted.id) ?? withRef("head") ?? withRef("base") ?? newest;
}

function plainName({ commit, dirty, digest }: Snapshot): string {
  return `${commit?.slice(0, 12) ?? "files"}${dirty || !commit ? `-${digest.slice(-8)}` : ""}`;
}

export function nameSnapshot(snapshots: Snapshot[], snapshot: Snapshot): string {
  const name = plainName(snapshot);
  return findSnapshot(snapshots, name)?.id === snapshot.id ? name : `${name}.${snapshot.id}`;
}

/** Return whether a snapshot has no ref and only repeats another, as happens in a store when an edit is undone. */
export function isRepeat(snapshots: Snapshot[], snapshot: Snapshot): boolean {
  const preferred = findSnapshot(snapshots, plainName(snapshot));
  return !snapshot.refs.length && preferred !== snapshot && preferred?.digest === snapshot.digest;
}
