import { Choice, type Option } from "../components/controls";
import type { Snapshot } from "../model";
import { describeSnapshot, NO_BASELINE } from "../state/moments";
import { useReport } from "../state/report";

/** Any snapshot can be the baseline of any other. */
export function MomentPicker() {
  const { snapshots, snapshot, baseline, description } = useReport();
  // By its name, a live head goes on following the files.
  const ref = ({ id, refs }: Snapshot) =>
    description.dataset === "live" && refs.includes("head") ? "head" : String(id);
  const option = (snapshot: Snapshot): Option => [ref(snapshot), describeSnapshot(snapshot)];
  if (snapshots.length < 2 && !baseline) return null;
  const others = snapshots.filter((other) => other !== snapshot || other === baseline);
  return (
    <div class="controls moments">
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
