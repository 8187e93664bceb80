import { Fragment } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Ask } from "../../components/ask";
import { useForgeLink } from "../../components/forge-link";
import { Card } from "../../components/layout";
import { CoreText } from "../../components/notice";
import { OutsideLink } from "../../components/outside-link";
import type { Result } from "../../engine/engine";
import { describeSpan, spanLength } from "../../format";
import type { NodeRef, Span } from "../../model";
import { CostLegend } from "../../source/line-costs";
import { CoverageLegend, useLineCoverage } from "../../source/line-coverage";
import { MissingSource } from "../../source/missing-source";
import { isNotebook } from "../../source/notebook";
import { FIRST_LINES, SourceLines } from "../../source/source-lines";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { useFlaggedLines } from "./findings";

function Gap({ node, advice, ...span }: Span & { node: NodeRef; advice?: string }) {
  const forge = useForgeLink(node, span);
  const line = Number(useReport().params.line);
  if (span.startLine > span.endLine) return null;
  const isChosen = span.startLine <= line && line <= span.endLine;
  return (
    <p class="source-gap" aria-current={isChosen || undefined}>
      Not in this report: {describeSpan(span)}
      {forge && (
        <>
          {". "}
          <OutsideLink href={forge.href}>Read on {forge.name} ↗</OutsideLink>
        </>
      )}
      {isChosen && advice && (
        <>
          <br />
          <CoreText text={advice} />
        </>
      )}
    </p>
  );
}

function Windows({ source, flagged }: { source: Result<"source.get">; flagged: Span[] }) {
  const { node, windows, lineCount, lineCosts, advice } = source;
  const coverage = useLineCoverage(node.id);
  const line = Number(useReport().params.line) || 0;
  const lastChosenLine = Number(useReport().params.to) || 0;
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const chosen = element.current?.querySelector("[aria-current]");
    const { top = 0, bottom = 0 } = chosen?.getBoundingClientRect() ?? {};
    // A line whose number was just clicked stays where it is.
    if (lastChosenLine || top < 0 || bottom > innerHeight) chosen?.scrollIntoView({ block: "center" });
  }, [line, lastChosenLine]);
  const linesBefore = (index: number) => windows.slice(0, index).reduce((sum, window) => sum + spanLength(window), 0);
  const here = linkWith({ line: undefined, to: undefined });
  const whole = node.span ?? { startLine: 1, endLine: lineCount ?? 0 };
  return (
    <div ref={element}>
      {advice && (
        <p class="source-gap">
          Some of this source is not in the report. <CoreText text={advice} />
        </p>
      )}
      {isNotebook(node.path) && (
        <p class="source-legend">
          Cells are shown without their outputs. The numbers are lines of the notebook’s file.
        </p>
      )}
      {!!lineCosts?.length && <CostLegend />}
      <CoverageLegend coverage={coverage.answer} />
      {windows.map((window, index) => (
        <Fragment key={window.startLine}>
          <Gap
            node={node}
            advice={advice}
            startLine={(windows[index - 1]?.endLine ?? whole.startLine - 1) + 1}
            endLine={window.startLine - 1}
          />
          <SourceLines
            {...window}
            path={node.path}
            language={source.language}
            marked={flagged}
            lineCosts={lineCosts}
            coverage={coverage.states}
            chosenLine={line}
            lastChosenLine={lastChosenLine}
            firstLines={FIRST_LINES - linesBefore(index)}
            restartAt={
              flagged.find(({ startLine }) => window.startLine <= startLine && startLine <= window.endLine)?.startLine
            }
            lineHref={(line) => `${here}&line=${line}`}
          />
        </Fragment>
      ))}
      <Gap node={node} advice={advice} startLine={(windows.at(-1)?.endLine ?? 0) + 1} endLine={whole.endLine} />
    </div>
  );
}

export function SourceCard({ id }: { id: string }) {
  const flagged = useFlaggedLines(id);
  const line = Number(useReport().params.line);
  return (
    <Card title="Source">
      <Ask command="source.get" args={{ id, include_costs: true }}>
        {(source) =>
          source.windows.length ? (
            <Windows source={source} flagged={flagged} />
          ) : (
            <MissingSource
              reason={source.missing}
              node={source.node}
              span={line ? { startLine: line, endLine: line } : undefined}
            />
          )
        }
      </Ask>
    </Card>
  );
}
