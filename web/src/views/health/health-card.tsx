import type { ComponentChildren } from "preact";
import { Card, Empty } from "../../components/layout";
import { COMPLEXITY, Term } from "../../components/term";
import { count, formatPercent } from "../../format";
import type { Health } from "../../model";
import { formatBand, HealthDelta, SharesBar, SharesLegend } from "./shares";

type Standing = NonNullable<Health["standing"]>;

/** Place the reference repositories and this code on one scale of health. */
function Scale({ standing: { references }, health }: { standing: Standing; health: number }) {
  const lowest = Math.min(0.9, Math.floor(10 * Math.min(health, ...references.map((row) => row.health))) / 10);
  const at = (share: number) => ({ left: `${(100 * (share - lowest)) / (1 - lowest)}%` });
  return (
    <div class="standing hint" aria-hidden="true">
      {formatPercent(lowest)}
      <div class="standing-scale">
        {references.map((row) => (
          <i key={row.name} style={at(row.health)} title={`${row.name}: ${formatPercent(row.health)}`} />
        ))}
        <i class="standing-here" style={at(health)} title={`This code: ${formatPercent(health)}`} />
      </div>
      100%
    </div>
  );
}

function Summary({ health, shares }: { health: Health; shares: NonNullable<Health["shares"]> }) {
  const { standing, thresholds, change, unreadFiles, unparsed } = health;
  return (
    <div class="prose health">
      <p class="figure-row">
        <span class="figure-value">{formatBand(shares, "fine")}</span>
        <HealthDelta change={change} />
        <span>
          of {count(shares.lines.total, "function line")} are <Term definition={COMPLEXITY}>easy to follow</Term>
        </span>
      </p>
      <SharesBar shares={shares} />
      <SharesLegend shares={shares} thresholds={thresholds} />
      {unreadFiles > 0 && (
        <p class="caution">{count(unreadFiles, "file")} could not be read in full, so some lines may be missing.</p>
      )}
      {unparsed?.message && (
        <p class="caution">
          This leaves out the {formatPercent(unparsed.share)} of this code that is in {unparsed.languages[0]?.name}
          {unparsed.languages.length > 1 && " and other languages"}, which we do not parse.
        </p>
      )}
      {standing ? (
        <>
          <p class="standing-words">
            Healthier than{" "}
            <b>
              {standing.healthierThan || "none"} of {standing.of}
            </b>{" "}
            well-known open-source projects. Their median is {formatPercent(standing.median)}.
          </p>
          <Scale standing={standing} health={shares.fine} />
        </>
      ) : (
        health.node.kind === "repo" && <p class="hint">This is too little code to compare with other projects.</p>
      )}
    </div>
  );
}

interface Props {
  health: Health;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** Show the health of a folder or file, and where it stands among the reference repositories. */
export function HealthCard({ health, actions, children }: Props) {
  const { shares, reason, excludedRoles } = health;
  const lead = excludedRoles.length > 0 && "Without tests, examples and generated files.";
  return (
    <Card title="Health" lead={shares && lead} actions={shares && actions}>
      {shares ? <Summary health={health} shares={shares} /> : <Empty>Not measured. {reason}</Empty>}
      {children}
    </Card>
  );
}

export function References({ standing: { references } }: { standing: Standing }) {
  return (
    <details class="references">
      <summary>The {references.length} projects</summary>
      <table class="compact">
        <thead>
          <tr>
            <th>Repository</th>
            <th>Language</th>
            <th class="number">Health</th>
          </tr>
        </thead>
        <tbody>
          {references.map(({ name, language, commit, health }) => (
            <tr key={name}>
              <td class="wide">
                <span class="clip" title={`${name} at ${commit}`}>
                  {name}
                </span>
              </td>
              <td class="muted">{language}</td>
              <td class="number">{formatPercent(health)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
