import { Ask } from "../../components/ask";
import { CsvButton } from "../../components/download";
import { Card } from "../../components/layout";
import { nodeHref } from "../../components/node-link";
import { compared } from "../../queries";
import { useReport } from "../../state/report";
import { metricMeasure } from "../../treemap/measures";
import { ContentsTable } from "../map/contents-table";

/** List everything in a folder, whatever its role, so that every file has a link. */
export function ContentsCard({ id }: { id: string }) {
  const report = useReport();
  const measures = { size: metricMeasure(report, "loc"), colour: metricMeasure(report, "cognitive_max") };
  return (
    <Ask command="hierarchy.get" args={{ ...compared(report), root: id, depth: 1, metrics: ["loc", "cognitive_max"] }}>
      {({ nodes }) => (
        <Card title="Contents" actions={<CsvButton name="contents" rows={() => nodes.slice(1)} />}>
          <ContentsTable rows={nodes} href={nodeHref} {...measures} />
        </Card>
      )}
    </Ask>
  );
}
