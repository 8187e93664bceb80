import { Ask } from "../../../components/ask";
import { type Option, Switch } from "../../../components/controls";
import { Card } from "../../../components/layout";
import { ListCard, listIn, Rows, useBounds } from "../../../components/lists";
import { NodeLink } from "../../../components/node-link";
import { count } from "../../../format";
import type { Impact } from "../../../model";
import { useReport } from "../../../state/report";
import { AskWhom } from "../../people/ask-whom";
import { BlindSpotsCard, waysIn } from "./blind-spots";
import { CallRow, ChainRow, describeVia } from "./call-row";
import { CallTreeCard } from "./call-tree";
import { ImpactSummary } from "./impact-summary";
import { MentionsCard } from "./mentions";
import { UnknownTargetsCard } from "./unknown-targets";

const ENTRIES: Record<string, string> = {
  main: "where the program starts",
  script: "a script, or a file that nothing imports",
  import: "runs on import",
  export: "public, with no caller outside tests",
};

const TEST_ORDERS: Option[] = [
  ["nearest", "Nearest"],
  ["file", "By file"],
];

type Props = { impact: Impact };

function TestsCard({ impact }: Props) {
  const list = listIn(impact, "tests");
  const byFile = useReport().params.by === "file" && list.total > 0;
  return (
    <Card
      title="Tests that reach it"
      lead="Each row is a chain of calls that may happen. This is not test coverage."
      actions={
        list.total > 0 && <Switch label="Tests" param="by" value={byFile ? "file" : "nearest"} options={TEST_ORDERS} />
      }
    >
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
        <Rows list={list} param="tests" none="No chain of known calls leads here from a test.">
          {(row) => (
            <ChainRow key={row.node.id} row={row} remark={row.line === null ? describeVia(row.via) : undefined} />
          )}
        </Rows>
      )}
    </Card>
  );
}

function EntriesCard({ impact }: Props) {
  return (
    <ListCard
      title="Entry points that reach it"
      list={listIn(impact, "entries")}
      param="entries"
      found
      none="No chain of known calls leads here from a script or an export."
    >
      {(row) => <ChainRow key={row.node.id} row={row} remark={ENTRIES[row.entry] ?? row.entry} />}
    </ListCard>
  );
}

function ImportersCard({ impact }: Props) {
  return (
    <ListCard
      title={impact.node.kind === "file" ? "Importers" : "Importers of its file"}
      list={listIn(impact, "importers")}
      param="importers"
      none="No import of the file was found."
    >
      {({ node, lines }) => (
        <li key={node.id}>
          <CallRow node={node} lines={lines} />
        </li>
      )}
    </ListCard>
  );
}

export function ImpactTab({ id }: { id: string }) {
  const bounds = useBounds("callers", "tests", "entries", "importers", "chains.unplaced", "blind", "mentions");
  return (
    <Ask command="impact.get" args={{ id, depth: 1, in_tests: false, ...bounds }} optional>
      {(impact) => (
        <div class="stack">
          <div class="columns two-columns level">
            <ImpactSummary impact={impact} />
            <AskWhom id={id} />
          </div>
          <div class="columns two-columns">
            <CallTreeCard
              title="Used directly by"
              lead="Outside tests. Open a row for its own callers."
              list={listIn(impact, "callers")}
              tree="callers"
            />
            <TestsCard impact={impact} />
            <EntriesCard impact={impact} />
            <div class="stack">
              <MentionsCard list={listIn(impact, "unparsedMentions")} />
              <BlindSpotsCard list={waysIn(listIn(impact, "blindSpots"))} />
              <ImportersCard impact={impact} />
              <UnknownTargetsCard list={listIn(impact, "unplacedCallers")} side="chains" />
            </div>
          </div>
        </div>
      )}
    </Ask>
  );
}
