import { Pager } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Bar, Card } from "../../components/layout";
import { PartLink } from "../../components/parts";
import { FigureHead, Term } from "../../components/term";
import type { Result } from "../../engine/engine";
import { formatNumber, formatPercent } from "../../format";
import { useReport } from "../../state/report";
import { Author } from "./author";
import { peopleArguments } from "./choices";

type Listing = Result<"ownership.list">;

const BUS_FACTOR =
  "The fewest people who together changed half of the lines changed in the window. At 1, it rests on one person.";
const KNOWLEDGE_LOSS =
  "The share of its lines that are in files where at least 75% of the commits are by people who are no longer active.";

function PartRow({ row }: { row: Listing["rows"][number] }) {
  const { node, loc, leftBehindShare, byLines, ask } = row;
  const [main] = row.mainAuthors;
  return (
    <tr>
      <td class="third">
        <PartLink node={node} view="people" />
      </td>
      <td class="number muted optional">{formatNumber(loc)}</td>
      <td class="number">
        {byLines.busFactor === null ? (
          <span class="hint">unchanged</span>
        ) : (
          <>
            <b>{byLines.busFactor}</b> <span class="hint optional">of {byLines.authors}</span>
          </>
        )}
      </td>
      <td class="number optional">
        {leftBehindShare === null ? (
          <abbr title="No person has committed to it">–</abbr>
        ) : (
          <>
            {formatPercent(leftBehindShare)} <Bar share={leftBehindShare} tone="heat" />
          </>
        )}
      </td>
      <td class="third">{ask ? <Author {...ask} /> : <span class="clip muted">Nobody active</span>}</td>
      <td class="third optional">{main && <Author {...main} />}</td>
    </tr>
  );
}

export function PartsCard({ listing: { rows, total } }: { listing: Listing }) {
  const report = useReport();
  return (
    <Card
      title="By part"
      lead="The largest first. Open a folder for its own parts."
      actions={<CsvButton name="ownership" rows={() => allRows(report, "ownership.list", peopleArguments(report))} />}
    >
      <table>
        <thead>
          <tr>
            <th>Part</th>
            <th class="number optional">Lines</th>
            <FigureHead definition={BUS_FACTOR}>Bus factor</FigureHead>
            <FigureHead optional definition={KNOWLEDGE_LOSS}>
              Knowledge loss
            </FigureHead>
            <th>
              <Term definition="The active author who changed the most lines here in the window, or else made the most commits.">
                Whom to ask
              </Term>
            </th>
            <th class="optional">Most commits</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <PartRow key={row.node.id} row={row} />
          ))}
        </tbody>
      </table>
      <Pager total={total} />
    </Card>
  );
}
