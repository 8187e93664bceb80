import { Status } from "../../components/change";
import { Bar } from "../../components/layout";
import { NodeLink, Path } from "../../components/node-link";
import { COMPLEXITY, FigureHead } from "../../components/term";
import { formatNumber } from "../../format";
import type { Hotspot } from "../../model";
import type { Grain } from "../../queries";

interface Props {
  rows: Hotspot[];
  grain?: Grain;
  /** Leave out each function's file, because the page already names it. */
  inOneFile?: boolean;
  offset?: number;
  /** The score that fills a bar. */
  topScore: number;
  pointedAt?: string;
  onPoint?: (id?: string) => void;
}

export const FILE_SCORE =
  "The lines changed in the window, times the complexity of the hardest function. New files are discounted.";

const WITH_INNER = `${COMPLEXITY} Unlike own complexity, it includes inner functions.`;

const MARKS = { new: "It was not a hotspot in the baseline", worsened: "It scores higher than in the baseline" };

function Mark({ mark }: Pick<Hotspot, "mark">) {
  return <Status status={mark} title={mark && MARKS[mark]} />;
}

export function HotspotTable({ rows, grain = "file", inOneFile, offset = 0, topScore, pointedAt, onPoint }: Props) {
  const ofFiles = grain === "file";
  const isCompared = rows.some((row) => row.baselineScore !== undefined);
  return (
    <table>
      <thead>
        <tr>
          <th class="number">#</th>
          <th>{ofFiles ? "File" : "Function"}</th>
          <FigureHead optional definition="Lines added and deleted in the window">
            Changed
          </FigureHead>
          <FigureHead optional definition={ofFiles ? `Of the file’s hardest function. ${WITH_INNER}` : WITH_INNER}>
            × Complexity
          </FigureHead>
          {ofFiles && (
            <FigureHead
              optional
              definition="A discount for a file that is younger than the window, because writing new code is not rework"
            >
              × Age
            </FigureHead>
          )}
          <FigureHead definition={ofFiles ? FILE_SCORE : "Its lines changed, times its complexity."}>Score</FigureHead>
          {isCompared ? (
            <>
              <FigureHead optional definition="Its score in the baseline, with the window ending at the same time">
                Baseline
              </FigureHead>
              <td />
            </>
          ) : (
            <td class="optional" />
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ node, churn, complexity, recency, score, mark, baselineScore }, index) => (
          <tr
            key={node.id}
            class={node.id === pointedAt ? "pointed" : undefined}
            onPointerEnter={() => onPoint?.(node.id)}
            onPointerLeave={() => onPoint?.()}
          >
            <td class="number muted">{offset + index + 1}</td>
            <td class="wide">
              <NodeLink node={node} />
              {!ofFiles && !inOneFile && (
                <span class="hint">
                  <Path path={node.path} />
                </span>
              )}
            </td>
            <td class="number optional">{formatNumber(churn)}</td>
            <td class="number optional">{formatNumber(complexity)}</td>
            {ofFiles && <td class="number optional muted">{recency.toFixed(2)}</td>}
            <td class="number">
              <b>{formatNumber(score)}</b>
            </td>
            {isCompared ? (
              <>
                <td class="number muted optional">{baselineScore != null && formatNumber(baselineScore)}</td>
                <td>
                  <Mark mark={mark} />
                </td>
              </>
            ) : (
              <td class="optional">
                <Bar share={score / topScore} tone="heat" />
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
