import { Choice, FileSetChoice } from "../../components/controls";
import { useReport } from "../../state/report";
import { INACTIVE_DAYS, inactiveDays } from "./choices";

export function TeamControls() {
  return (
    <>
      <Choice
        label="Inactive after"
        param="quiet"
        value={String(inactiveDays(useReport()))}
        options={INACTIVE_DAYS.map((days) => [String(days), `${days} days`])}
      />
      <FileSetChoice />
    </>
  );
}
