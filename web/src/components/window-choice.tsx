import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { nameWindow } from "../format";
import { useReport } from "../state/report";
import { changeParams } from "../state/route";
import { type Option, Select } from "./controls";

const OTHER = "other";

const days = (window: string) => Number.parseInt(window, 10) || Number.POSITIVE_INFINITY;

/** Render a field for a whole number of days. Enter or leaving the field applies it, and Escape cancels. */
function DaysField({ onDone }: { onDone: () => void }) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  function finish(input: HTMLInputElement) {
    if (input.validity.valid) changeParams({ window: `${input.valueAsNumber}d` });
    onDone();
  }
  function onKeyDown({ key, currentTarget: input }: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (key === "Escape") input.value = "";
    if (key === "Escape" || (key === "Enter" && input.reportValidity())) input.blur();
  }
  return (
    <label class="choice">
      <span>Window</span>
      <input
        ref={field}
        type="number"
        min={1}
        max={99999}
        required
        onKeyDown={onKeyDown}
        onBlur={(event) => finish(event.currentTarget)}
      />
      <span class="choice-unit">days</span>
    </label>
  );
}

export function WindowChoice() {
  const { window, description } = useReport();
  const [typing, setTyping] = useState(false);
  const standard = description.metrics.flatMap((metric) => metric.window ?? []);
  if (standard.length === 0) return null;
  if (typing) return <DaysField onDone={() => setTyping(false)} />;
  const choose = (value: string) => (value === OTHER ? setTyping(true) : changeParams({ window: value }));
  const options = [...new Set([...standard, window])]
    .sort((a, b) => days(a) - days(b))
    .map((name): Option => [name, /^(\d+d|lifetime)$/.test(name) ? nameWindow(name) : name]);
  return <Select label="Window" value={window} options={[...options, [OTHER, "Other…"]]} onChoose={choose} />;
}
