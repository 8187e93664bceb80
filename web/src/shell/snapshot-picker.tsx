import { Choice, type Option } from "../components/controls";
import type { Snapshot } from "../model";
import { useReport } from "../state/report";
import { describeSnapshot, NO_BASELINE } from "../state/snapshot-choice";

/** Render the controls that choose the snapshot and its baseline. Any snapshot can be the baseline of any other. */
export function SnapshotPicker() {
  const { snapshots, snapshot, baseline, description } = useReport();
  // A served page refers to the head by its ref and not its id, so that it keeps following changes to the files.
  const ref = ({ id, refs }: Snapshot) =>
    description.dataset === "live" && refs.includes("head") ? "head" : String(id);
  const option = (snapshot: Snapshot): Option => [ref(snapshot), describeSnapshot(snapshot)];
  if (snapshots.length < 2 && !baseline) return null;
  const others = snapshots.filter((other) => other !== snapshot || other === baseline);
  return (
    <div class="controls snapshot-picker">
      <Choice label="Snapshot" param="snapshot" value={ref(snapshot)} options={snapshots.map(option)} />
      <Choice
        label="Baseline"
        param="baseline"
        value={baseline ? ref(baseline) : NO_BASELINE}
        options={[[NO_BASELINE, "None"], ...others.map(option)]}
      />
    </div>
  );
}
