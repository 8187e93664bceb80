import { formatNumber, formatSigned } from "../format";
import type { Metric } from "../model";

/** Each step starts at one of these quantiles, so only the few highest values get the strongest colour. */
const QUANTILES = [0, 0.45, 0.7, 0.87, 0.96];

export const NEW_SHADE = "shade-new";

export interface ColourScale {
  /** Return the CSS class for a value. */
  shade(value: number | null): string;
  steps: { shade: string; label: string }[];
}

/**
 * Spread five shades over a repository's own values. Zero gets a pale shade of its own, unless lower values are worse.
 */
export function colourScale(values: (number | null)[], direction: Metric["direction"]): ColourScale {
  const reversed = direction === "lower-worse";
  const isQuiet = (value: number) => value === 0 && !reversed;
  const sorted = values.filter((value): value is number => value !== null && !isQuiet(value)).sort((a, b) => a - b);
  const starts = [...new Set(QUANTILES.flatMap((quantile) => sorted[Math.floor(quantile * sorted.length)] ?? []))];
  const ramp = direction === "neutral" ? "cool" : "heat";
  const steps = starts.map((start, index) => {
    const strength = reversed ? starts.length - index : index + 1;
    return { shade: `${ramp}-${strength}`, label: `${formatNumber(start)}+` };
  });
  return {
    shade(value) {
      if (value === null) return "shade-missing";
      if (isQuiet(value)) return "shade-zero";
      const step = Math.max(
        0,
        starts.findLastIndex((start) => start <= value),
      );
      return steps[step]?.shade ?? "shade-zero";
    },
    steps: reversed ? steps : [{ shade: "shade-zero", label: "0" }, ...steps],
  };
}

const HEALTH_STEPS = [
  { from: 0, shade: "heat-5", label: "under 25%" },
  { from: 0.25, shade: "heat-4", label: "25%+" },
  { from: 0.5, shade: "heat-3", label: "50%+" },
  { from: 0.75, shade: "heat-2", label: "75%+" },
  { from: 1, shade: "shade-zero", label: "100%" },
];

const COVERAGE_STEPS = [
  { from: 0, shade: "heat-5", label: "under 25%" },
  { from: 0.25, shade: "heat-4", label: "25%+" },
  { from: 0.6, shade: "heat-3", label: "60%+" },
  { from: 0.8, shade: "heat-2", label: "80%+" },
  { from: 0.9, shade: "heat-1", label: "90%+" },
  { from: 1, shade: "shade-zero", label: "100%" },
];

const DUPLICATION_STEPS = [
  { from: 0, shade: "shade-zero", label: "0%" },
  { from: Number.MIN_VALUE, shade: "heat-1", label: "under 10%" },
  { from: 0.1, shade: "heat-2", label: "10%+" },
  { from: 0.25, shade: "heat-3", label: "25%+" },
  { from: 0.5, shade: "heat-4", label: "50%+" },
  { from: 0.75, shade: "heat-5", label: "75%+" },
];

const fixedScale = (steps: typeof HEALTH_STEPS): ColourScale => ({
  shade: (value) => steps.findLast(({ from }) => value !== null && from <= value)?.shade ?? "shade-missing",
  steps,
});

/** These metrics have fixed steps, because many files are at one end and they mean the same in every repository. */
export const FIXED_SCALES = new Map([
  ["health", fixedScale(HEALTH_STEPS)],
  ["line_coverage", fixedScale(COVERAGE_STEPS)],
  ["duplicated_share", fixedScale(DUPLICATION_STEPS)],
]);

/** The colour ramp and the label for a rise and for a fall. A neutral metric is not called better or worse. */
const SIDES = {
  "higher-worse": { rise: ["heat", "worse"], fall: ["cool", "better"] },
  "lower-worse": { rise: ["cool", "better"], fall: ["heat", "worse"] },
  neutral: { rise: ["plum", "more"], fall: ["slate", "less"] },
} as const;

/**
 * Return a scale with two shades on each side of "no change". The stronger one marks the largest third of the changes.
 */
export function changeScale(deltas: (number | null)[], direction: Metric["direction"]): ColourScale {
  const sizes = deltas.flatMap((delta) => (delta ? Math.abs(delta) : [])).sort((a, b) => a - b);
  const large = sizes[Math.floor((sizes.length * 2) / 3)] ?? 1;
  const side = (delta: number) => SIDES[direction][delta > 0 ? "rise" : "fall"];
  const shade = (delta: number | null) => {
    if (delta === null) return "shade-missing";
    return delta === 0 ? "shade-zero" : `${side(delta)[0]}-${Math.abs(delta) >= large ? 4 : 2}`;
  };
  const strong = (delta: number) => ({ shade: shade(delta), label: `${delta > 0 ? "≥" : "≤"} ${formatSigned(delta)}` });
  const mild = (delta: number) => ({ shade: shade(delta / 2), label: side(delta)[1] });
  const steps = [strong(-large), mild(-large), { shade: "shade-zero", label: "same" }, mild(large), strong(large)];
  return { shade, steps: [...steps, { shade: NEW_SHADE, label: "new" }] };
}
