import { Ask } from "../../components/ask";
import { Status } from "../../components/change";
import { Pager } from "../../components/controls";
import { Card, Empty } from "../../components/layout";
import { Rows } from "../../components/lists";
import { NodeLink } from "../../components/node-link";
import type { Result } from "../../engine/engine";
import { count, formatNumber } from "../../format";
import { compared, pageOffset } from "../../queries";
import { type Report, useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { countedImports } from "./choices";
import { ImportRow } from "./import-row";

type Cycles = Result<"cycles.list">;
type Cycle = Cycles["rows"][number];

const PAGE = 5;
/** The number of suggested cuts for which an export includes the source lines. */
const CUTS = 3;

function cycleArguments(report: Report, offset = 0) {
  const scope = report.params.root ?? "";
  return { ...compared(report), ...countedImports(report), scope, cut_limit: CUTS, offset, limit: PAGE };
}

function describeCut({ remaining, shrinksBy, loops }: Cycle["cuts"][number]): string {
  if (remaining === 0) return "Without it, the cycle is gone.";
  if (shrinksBy > 0)
    return `Without it, the cycle shrinks by ${count(shrinksBy, "file")}, to ${formatNumber(remaining)}.`;
  return `Cutting only this one takes no file out of the cycle, but for ${count(loops, "file")} the shortest loop runs through it.`;
}

function CycleCard({ cycle: { size, members, loop, imports, cuts, status }, index }: { cycle: Cycle; index: number }) {
  return (
    <Card
      title={size === 1 ? "A file imports itself" : `${count(size, "file")} import each other`}
      lead={`Through ${count(imports, "import")}, so a change to any of them can reach all the others.`}
      actions={<Status status={status} />}
    >
      <div class="cycle">
        <div>
          <h3 class="rows-heading">The best imports to cut</h3>
          <ol class="rows cuts">
            {cuts.map((cut) => (
              <ImportRow key={`${cut.from.id}|${cut.to.id}`} step={cut}>
                {describeCut(cut)}
              </ImportRow>
            ))}
          </ol>
        </div>
        <div>
          <h3 class="rows-heading">The shortest loop</h3>
          <ol class="loop">
            {[...loop, ...loop.slice(0, 1)].map(({ from }, step) => (
              <li key={step}>
                <NodeLink node={from} />
              </li>
            ))}
          </ol>
          {size > loop.length && (
            <>
              <h3 class="rows-heading">All its files</h3>
              <Rows list={{ rows: members, total: size }} param={`members.${index}`} most={members.length}>
                {(node) => (
                  <li key={node.id} class="item">
                    <NodeLink node={node} />
                  </li>
                )}
              </Rows>
            </>
          )}
        </div>
      </div>
    </Card>
  );
}

/** Say that there are no cycles. If only load-time imports were counted, say what counting all imports would find. */
function NoCycles({ measured }: Pick<Cycles, "measured">) {
  const report = useReport();
  if (!measured) return <Empty>No code was analysed, so cycles were not looked for.</Empty>;
  if (report.params.imports === "all") return <Empty>No files here import each other in a cycle.</Empty>;
  return (
    <Ask
      command="cycles.list"
      args={{ ...cycleArguments(report), include_type_only: true, include_deferred: true, limit: 0 }}
    >
      {({ total }) => (
        <Empty>
          No files here import each other in a cycle when they load.{" "}
          {total > 0 && (
            <a href={linkWith({ tab: "cycles", imports: "all" })}>
              Counting all imports, there {total === 1 ? "is" : "are"} {count(total, "cycle")}.
            </a>
          )}
        </Empty>
      )}
    </Ask>
  );
}

export function CyclesSummary() {
  return (
    <Ask command="cycles.list" args={cycleArguments(useReport())}>
      {({ total, rows: [largest], measured }) => (
        <Card
          title="Import cycles"
          lead={largest && `${count(total, "cycle")}, of ${total > 1 ? "up to " : ""}${count(largest.size, "file")}.`}
          actions={largest && <a href={linkWith({ tab: "cycles" })}>What to cut</a>}
        >
          {!largest && <NoCycles measured={measured} />}
        </Card>
      )}
    </Ask>
  );
}

export function CyclesTab() {
  const report = useReport();
  const offset = pageOffset(report, PAGE);
  return (
    <Ask command="cycles.list" args={cycleArguments(report, offset)}>
      {({ rows, total, measured }) => (
        <div class="stack">
          {total === 0 && (
            <Card title="Import cycles">
              <NoCycles measured={measured} />
            </Card>
          )}
          {rows.map((cycle, index) => (
            <CycleCard key={cycle.members[0]?.id} cycle={cycle} index={offset + index} />
          ))}
          <Pager total={total} size={PAGE} />
        </div>
      )}
    </Ask>
  );
}
