import { useState } from "preact/hooks";
import { formatCsv } from "../csv";
import type { Arguments, Command } from "../engine/engine";
import { type Report, useReport } from "../state/report";

const PAGE = 500;
export const LARGEST_TABLE_PAGE = 10_000;

export function saveFile(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Fetch all pages of a list. The command's answer must have `total`, and its rows in `field`. */
export async function allRows<C extends Command>(
  report: Report,
  command: C,
  args: Arguments<C>,
  field = "rows",
): Promise<object[]> {
  const rows: object[] = [];
  const limit = command === "table.get" ? LARGEST_TABLE_PAGE : PAGE;
  for (;;) {
    const page = { snapshot: report.snapshot.id, ...args, offset: rows.length, limit };
    const list = (await report.answers.data(command, page)) as unknown as Record<string, unknown>;
    const added = list[field] as object[];
    rows.push(...added);
    if (rows.length >= Number(list.total) || added.length === 0) return rows;
  }
}

export function CsvButton({ name, rows }: { name: string; rows: () => object[] | Promise<object[]> }) {
  const { project } = useReport().description;
  const [problem, setProblem] = useState<string>();
  const [isBusy, setIsBusy] = useState(false);
  async function save() {
    if (isBusy) return;
    setIsBusy(true);
    try {
      saveFile(`${project.name}-${name}.csv`, "text/csv", formatCsv(await rows()));
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
    setIsBusy(false);
  }
  return (
    <button type="button" class="quiet-button" onClick={save} aria-label={`Download ${name} as CSV`} title={problem}>
      {isBusy ? "CSV…" : problem ? "CSV failed" : "CSV ↓"}
    </button>
  );
}
