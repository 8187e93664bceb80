/** Shows the shares of function lines that are fine, hard and severe. */
import { Delta } from "../../components/change";
import { formatPercent } from "../../format";
import type { Health } from "../../model";

type Shares = NonNullable<Health["shares"]>;

const BANDS = ["fine", "hard", "severe"] as const;

/** Draw the shares as one bar. It repeats the figures beside it, so it is hidden from screen readers. */
export function SharesBar({ shares }: { shares: Shares }) {
  return (
    <span class="shares" aria-hidden="true">
      {BANDS.map(
        (band) =>
          shares.lines[band] > 0 && <span key={band} class={`band-${band}`} style={{ flexGrow: shares[band] * 100 }} />,
      )}
    </span>
  );
}

/** Return a band's share as a percentage. A band that has any lines is never shown as 0%. */
export const formatBand = (shares: Shares, band: (typeof BANDS)[number]) =>
  formatPercent(shares.lines[band] > 0 ? Math.max(shares[band], Number.MIN_VALUE) : 0);

export function SharesLegend({ shares, thresholds }: { shares: Shares; thresholds: Health["thresholds"] }) {
  const { hardAbove, severeAbove } = thresholds;
  const ranges = {
    fine: `complexity 0–${hardAbove}`,
    hard: `${hardAbove + 1}–${severeAbove}`,
    severe: `over ${severeAbove}`,
  };
  return (
    <ul class="bands">
      {BANDS.map((band) => (
        <li key={band} class={`band-${band}`}>
          <b>{formatBand(shares, band)}</b> {band} <span class="hint">{ranges[band]}</span>
        </li>
      ))}
    </ul>
  );
}

/**
 * Show the change in health since the baseline, in percentage points. Adding or removing easy code moves health too, so
 * the change is called better or worse only if the number of hard and severe lines agrees.
 */
export function HealthDelta({ change }: Pick<Health, "change">) {
  if (!change) return null;
  const difficult = ({ lines }: Shares) => lines.hard + lines.severe;
  const agrees = change.delta * (difficult(change.before) - difficult(change.now)) > 0;
  return <Delta delta={change.delta * 100} direction={agrees ? "lower-worse" : "neutral"} />;
}
