import { Ask } from "../../../components/ask";
import { Switch } from "../../../components/controls";
import { Card } from "../../../components/layout";
import { listIn, Rows, Total, useBounds } from "../../../components/lists";
import { NodeLink } from "../../../components/node-link";
import { count } from "../../../format";
import type { Impact } from "../../../model";
import { useReport } from "../../../state/report";
import { AskWhom } from "../../people/ask-whom";
import { CallRow, ChainRow, describeVia } from "./call-row";
import { CallTree } from "./call-tree";
import { ImpactSummary } from "./impact-summary";
import { UnplacedCard } from "./unplaced";

const ENTRIES: Record<string, string> = {
  main: "where the program starts",
  script: "a script, or a file that nothing imports",
  import: "runs on import",
  export: "public, with no caller outside tests",
};

type Props = { impact: Impact };

function CallersCard({ impact }: Props) {
  const list = listIn(impact, "callers");
  return (
    <Card
      title="Used directly by"
      lead="Outside tests. Open a row for its own callers."
      actions={<Total list={list} />}
    >
      <CallTree list={list} tree="callers" />
    </Card>
  );
}

function TestsCard({ impact }: Props) {
  const byFile = useReport().params.by === "file";
  const list = listIn(impact, "tests");
  const options: [string, string][] = [
    ["nearest", "Nearest"],
    ["file", "By file"],
  ];
  return (
    <Card
      title="Tests that reach it"
      lead="Each chain is a way that a call may take. It is not coverage."
      actions={
        list.total > 0 && <Switch label="Tests" param="by" value={byFile ? "file" : "nearest"} options={options} />
      }
    >
      {list.total === 0 && <p class="list-foot">No chain of placed calls leads here from a test.</p>}
      {byFile ? (
        <Rows list={listIn(impact, "testFiles")} param="tests">
          {({ node, tests }) => (
            <li key={node.id} class="item">
              <NodeLink node={node} />
              <span class="hint number">{count(tests, "test")}</span>
            </li>
          )}
        </Rows>
      ) : (
        <Rows list={list} param="tests">
          {(row) => (
            <ChainRow key={row.node.id} row={row} remark={row.line === null ? describeVia(row.via) : undefined} />
          )}
        </Rows>
      )}
    </Card>
  );
}

function EntriesCard({ impact }: Props) {
  const list = listIn(impact, "entries");
  return (
    <Card title="Entry points that reach it" actions={<Total list={list} />}>
      {list.total === 0 && <p class="list-foot">No chain of placed calls leads here from a script or an export.</p>}
      <Rows list={list} param="entries">
        {(row) => <ChainRow key={row.node.id} row={row} remark={ENTRIES[row.entry] ?? row.entry} />}
      </Rows>
    </Card>
  );
}

function ImportersCard({ impact }: Props) {
  const list = listIn(impact, "importers");
  return (
    <Card title={impact.node.kind === "file" ? "Importers" : "Importers of its file"} actions={<Total list={list} />}>
      {list.total === 0 && <p class="list-foot">No import of the file was found.</p>}
      <Rows list={list} param="importers">
        {({ node, lines }) => (
          <li key={node.id}>
            <CallRow node={node} lines={lines} />
          </li>
        )}
      </Rows>
    </Card>
  );
}

export function ImpactTab({ id }: { id: string }) {
  const bounds = useBounds("callers", "tests", "entries", "importers", "chains.unplaced");
  return (
    <Ask command="impact.get" args={{ id, depth: 1, in_tests: false, ...bounds }} optional>
      {(impact) => (
        <div class="stack">
          <div class="columns two-columns level">
            <ImpactSummary impact={impact} />
            <AskWhom id={id} />
          </div>
          <div class="columns two-columns">
            <CallersCard impact={impact} />
            <TestsCard impact={impact} />
            <EntriesCard impact={impact} />
            <div class="stack">
              <ImportersCard impact={impact} />
              <UnplacedCard list={listIn(impact, "unplacedCallers")} side="chains" />
            </div>
          </div>
        </div>
      )}
    </Ask>
  );
}
