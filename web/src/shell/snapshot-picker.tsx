import { type Option, Select } from "../components/controls";
import type { Snapshot } from "../model";
import { useReport } from "../state/report";
import { changeParams } from "../state/route";
import { describeSnapshot, NO_BASELINE } from "../state/snapshot-choice";
import { isRepeat, nameSnapshot } from "../state/snapshot-names";

/** Render the controls that choose the snapshot and its baseline. Any snapshot can be the baseline of any other. */
export function SnapshotPicker() {
  const { snapshots, snapshot, baseline, unknown, params, description } = useReport();
  if (snapshots.length < 2 && !baseline) return null;
  const name = (chosen: Snapshot) => nameSnapshot(snapshots, chosen);
  // A served page shows the head by its ref, so that it keeps following changes to the files.
  const shown = (chosen: Snapshot) =>
    description.dataset === "live" && chosen.refs.includes("head") ? "head" : name(chosen);
  const options = (listed: Snapshot[], value: typeof name) =>
    listed.map((each): Option => [value(each), describeSnapshot(each)]);
  const lacking = (param: "snapshot" | "baseline"): Option[] =>
    unknown.includes(param) ? [[params[param] ?? "", "Not in this report"]] : [];
  const current = lacking("snapshot")[0]?.[0] ?? shown(snapshot);
  const offered = snapshots.filter((each) => each === snapshot || each === baseline || !isRepeat(snapshots, each));
  const others = offered.filter((other) => other !== snapshot || other === baseline);
  return (
    <div class="controls snapshot-picker">
      <Select
        label="Snapshot"
        value={current}
        options={[...lacking("snapshot"), ...options(offered, shown)]}
        onChoose={(chosen) => changeParams({ snapshot: chosen })}
      />
      <Select
        label="Baseline"
        value={lacking("baseline")[0]?.[0] ?? (baseline ? name(baseline) : NO_BASELINE)}
        options={[...lacking("baseline"), [NO_BASELINE, "None"], ...options(others, name)]}
        onChoose={(chosen) => changeParams({ snapshot: current, baseline: chosen })}
      />
    </div>
  );
}
