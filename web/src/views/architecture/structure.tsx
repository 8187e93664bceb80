import { Ask } from "../../components/ask";
import { CsvButton } from "../../components/download";
import { Card, Empty } from "../../components/layout";
import { partName } from "../../components/parts";
import { count, formatNumber } from "../../format";
import type { Architecture } from "../../model";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { architectureArguments, FIRST_IN_GRAPH, toggleHref } from "./choices";
import { Chosen } from "./chosen";
import { Graph } from "./graph";
import { Matrix } from "./matrix";

const FORMS = {
  graph: {
    first: FIRST_IN_GRAPH,
    most: 60,
    lead: "An arrow points to what a part imports. It is left out if a chain of other arrows connects the same parts.",
    Drawing: Graph,
  },
  matrix: {
    first: 30,
    most: 120,
    lead: "Each cell counts the imports from its row to its column. Click it to see their lines.",
    Drawing: Matrix,
  },
};

type Form = (typeof FORMS)[keyof typeof FORMS];

function Foot({ architecture, form: { first, most } }: { architecture: Architecture; form: Form }) {
  const { parts, total, expanded, root } = architecture;
  const shown = parts.length;
  return (
    <p class="list-foot">
      <span>{shown < total ? `The ${shown} most connected of ${count(total, "part")}` : count(total, "part")}</span>
      {shown > first && <a href={linkWith({ parts: undefined })}>Show fewer</a>}
      {shown < Math.min(total, most) && (
        <a href={linkWith({ parts: "more" })}>Show {total > most ? formatNumber(most) : "all"}</a>
      )}
      {expanded.map((id) => (
        <a key={id} class="clip" href={toggleHref(architecture, id)}>
          Close {partName({ id, path: id.slice(0, -1) }, root.id)}
        </a>
      ))}
    </p>
  );
}

export function StructureTab({ form: name }: { form: keyof typeof FORMS }) {
  const report = useReport();
  const form = FORMS[name];
  return (
    <Ask command="architecture.get" args={architectureArguments(report, report.params.parts ? form.most : form.first)}>
      {(architecture) => (
        <div class="columns detail-columns">
          <Card
            title="Parts, in layers"
            lead={form.lead}
            actions={architecture.links.length > 0 && <CsvButton name="dependencies" rows={() => architecture.links} />}
          >
            {architecture.total === 0 ? (
              <Empty>No code was analysed here, so there are no imports to draw.</Empty>
            ) : (
              <>
                <form.Drawing architecture={architecture} />
                <Foot architecture={architecture} form={form} />
              </>
            )}
          </Card>
          <Chosen architecture={architecture} />
        </div>
      )}
    </Ask>
  );
}
