import type { ComponentChildren } from "preact";
import { formatNumber } from "../format";

export interface Figure {
  label: string;
  /** The value, or null if it could not be measured. In that case `note` says why. */
  value: number | null;
  /** The difference from the baseline, shown beside the value. */
  change?: ComponentChildren;
  note?: string;
  href?: string;
}

export function Figures({ figures }: { figures: Figure[] }) {
  return (
    <div class="figures card">
      {figures.map(({ label, value, change, note, href }) => (
        <a key={label} class="figure" href={href}>
          <span class="figure-label">{label}</span>
          <span class="figure-row">
            <span class="figure-value">{value === null ? "–" : formatNumber(value)}</span>
            {value !== null && change}
          </span>
          {note && <span class="hint">{note}</span>}
        </a>
      ))}
    </div>
  );
}
