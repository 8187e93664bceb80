import { COMPLEXITY } from "../../components/term";
import { formatExactPercent, formatNumber } from "../../format";
import type { Metric, Trend } from "../../model";

export interface Measure {
  name: keyof Trend["now"];
  label: string;
  definition: string;
  direction: Metric["direction"];
  format(value: number): string;
  /** The least range that the chart's scale spans, so that a small change looks small. */
  leastSpan(highest: number): number;
}

const SHARE = { format: formatExactPercent, leastSpan: () => 0.1 };
const AMOUNT = { format: formatNumber, leastSpan: (highest: number) => 0.2 * Math.max(1, highest) };

export const MEASURES: Measure[] = [
  {
    name: "health",
    label: "Health",
    definition: "The share of function lines that are in functions of own complexity 10 or less. Higher is better.",
    direction: "lower-worse",
    ...SHARE,
  },
  {
    name: "severe",
    label: "Severe lines",
    definition: "The share of function lines that are in functions of own complexity above 25.",
    direction: "higher-worse",
    ...SHARE,
  },
  {
    name: "hardest",
    label: "Hardest function",
    definition: `The own complexity of its hardest function. ${COMPLEXITY}`,
    direction: "higher-worse",
    ...AMOUNT,
  },
  {
    name: "coverage",
    label: "Line coverage",
    definition: "The share of lines that the tests ran, in the snapshots that were given coverage. It is not judged.",
    direction: "lower-worse",
    ...SHARE,
  },
  {
    name: "duplicated",
    label: "Copied lines",
    definition: "The share of lines of code that are in a copied block. It is shown, and not judged.",
    direction: "higher-worse",
    ...SHARE,
  },
  { name: "loc", label: "Lines", definition: "Size is shown, and not judged.", direction: "neutral", ...AMOUNT },
  {
    name: "findings",
    label: "Findings",
    definition:
      "Violations of the current rules. They are shown, and not judged. Rules that read history are left out, and so are the documents in a folder.",
    direction: "neutral",
    ...AMOUNT,
  },
];

export const JUDGED =
  "“Better” means that health rose, severe lines fell or the hardest function got easier, and that none of these went the other way. " +
  "“Worse” is the reverse. A share must move by a point to count. Nothing is called better if one of its functions got much harder.";
