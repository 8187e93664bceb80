import { Term } from "../components/term";
import type { Drawing } from "./treemap";

export function Legend({ drawing: { size, colour, scale } }: { drawing: Drawing }) {
  const steps = colour.rest
    ? scale.steps.map((step) => (step.shade === "shade-zero" ? { ...step, label: colour.rest } : step))
    : [...scale.steps, { shade: "shade-missing", label: "no value" }];
  return (
    <div class="legend">
      <b>
        <Term definition={colour.description}>{colour.label}</Term>
      </b>
      {steps.map(({ shade, label }) => (
        <span key={shade} class="legend-step">
          <span class={`swatch ${shade}`} /> {label}
        </span>
      ))}
      <span class="legend-size">
        Area: <Term definition={size.description}>{size.label.toLowerCase()}</Term>
      </span>
    </div>
  );
}
