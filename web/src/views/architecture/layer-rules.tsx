import { Ask } from "../../components/ask";
import { FindingList } from "../../components/finding-list";
import { Card, Empty } from "../../components/layout";
import { SeeAll } from "../../components/lists";
import { compared } from "../../queries";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";

const LISTED = 8;

export function LayerRules() {
  const report = useReport();
  const rules = report.description.rules.filter(({ type }) => type === "layered-deps" || type === "forbid-import");
  if (rules.length === 0) {
    return (
      <Card title="Layer rules">
        <Empty>
          None is set, so no layering was checked. To enforce layers, add a <code>layered-deps</code> rule to{" "}
          <code>coresample.toml</code>.
        </Empty>
      </Card>
    );
  }
  return (
    <div class="stack">
      {rules.map(({ id, text }) => (
        <Ask key={id} command="findings.list" args={{ ...compared(report), rule: [id], limit: LISTED }}>
          {({ rows, total, rulesNotRun }) => (
            <Card
              title={id}
              lead={text}
              actions={<SeeAll href={linkTo("findings", { rule: id })} total={total} shown={LISTED} />}
            >
              {total === 0 && (
                <Empty>{rulesNotRun.find(({ rule }) => rule === id)?.reason ?? "No import breaks it."}</Empty>
              )}
              <FindingList findings={rows} />
            </Card>
          )}
        </Ask>
      ))}
    </div>
  );
}
