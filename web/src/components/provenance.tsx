import type { Snapshot } from "../model";
import { useReport } from "../state/report";
import { RunAgain } from "./run-again";

function SnapshotLabel({ snapshot: { id, commit, takenAt, dirty } }: { snapshot: Snapshot }) {
  if (!commit) return <>snapshot {id}</>;
  return (
    <>
      <code>{commit.slice(0, 10)}</code> of {takenAt?.slice(0, 10)}
      {dirty && ", with uncommitted changes"}
    </>
  );
}

/** Say which commit the page shows, and which commit it is compared with. */
export function Provenance() {
  const { snapshots, snapshot, baseline } = useReport();
  if (!snapshot.commit) return <>A folder with no git history</>;
  return (
    <>
      Commit <SnapshotLabel snapshot={snapshot} />
      {baseline && (
        <>
          , compared with <SnapshotLabel snapshot={baseline} />
        </>
      )}
      {snapshots.length === 1 && !baseline && (
        <span class="hint aside">
          To compare with earlier commits, run <RunAgain flag="--base REV" /> or <code>--trend N</code>.
        </span>
      )}
    </>
  );
}
