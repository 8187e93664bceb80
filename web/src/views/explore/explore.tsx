import { Answer } from "../../components/ask";
import { Pager, Switch } from "../../components/controls";
import { CopyButton } from "../../components/copy";
import { allRows, CsvButton, LARGEST_TABLE_PAGE } from "../../components/download";
import { Card, Empty, PageHead } from "../../components/layout";
import { isServed } from "../../engine/http-engine";
import { count } from "../../format";
import { PAGE_SIZE, pageOffset } from "../../queries";
import { useAnswer } from "../../state/answers";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { shellLine, sqlLine } from "../console/shell-line";
import { Builder } from "./builder";
import { inWindows } from "./completion";
import { asSql, type Column, isSame, type Page, pageOf, paramsOf, type Question, questionIn } from "./question";
import { RowTable } from "./rows";
import { MOST_DOTS, Scatter } from "./scatter";
import { STARTERS } from "./starters";

function Starters({ current }: { current: Question }) {
  return (
    <Card title="Questions to start from">
      <ul class="starters">
        {STARTERS.map(({ title, question, as }) => (
          <li key={title}>
            <a href={linkTo("explore", { ...paramsOf(question), as })} aria-current={isSame(question, current)}>
              {title}
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function ShellLines({ question, page }: { question: Question; page: Page }) {
  const { snapshot } = useReport();
  const other = snapshot.refs.includes("head") ? undefined : snapshot.id;
  const limit = Math.min(LARGEST_TABLE_PAGE, Math.max(page.total, PAGE_SIZE));
  const lines = [
    ...(isServed() ? [] : [["SQL", sqlLine(asSql(question, page.columns), other)]]),
    ["query", shellLine("table.get", { ...question, limit, snapshot: other })],
  ];
  return (
    <Card title="The same from a shell">
      {lines.map(([name, line = ""]) => (
        <div key={name} class="prose shell-choice">
          <code class="shell-line">{line}</code>
          <CopyButton label={`Copy ${name}`} text={() => line} />
        </div>
      ))}
    </Card>
  );
}

function Found({ question, page, columns }: { question: Question; page: Page; columns: Column[] }) {
  const report = useReport();
  const isPlot = report.params.as === "plot";
  const noun = question.group_by ? "group" : page.columns[0]?.name === "id" ? page.table.slice(0, -1) : "row";
  const rows = () => allRows(report, "table.get", question);
  const actions = (
    <>
      <CsvButton name={page.table} rows={rows} />
      <Switch
        label="Show as"
        param="as"
        value={isPlot ? "plot" : "table"}
        options={[
          ["table", "Table"],
          ["plot", "Plot"],
        ]}
      />
    </>
  );
  return (
    <div class="stack">
      <Card
        title={page.measured ? count(page.total, noun) : "Not measured"}
        lead={STARTERS.find((starter) => isSame(starter.question, question))?.title}
        actions={page.total > 0 && actions}
      >
        {page.total === 0 ? (
          <Empty>
            {page.measured && question.where
              ? "No row meets the condition. Loosen it, and mind that a null meets none but “is null”."
              : `This snapshot has no ${page.table}.`}
          </Empty>
        ) : isPlot ? (
          <Scatter page={page} />
        ) : (
          <>
            <RowTable page={page} question={question} columns={columns} />
            <Pager total={page.total} />
          </>
        )}
      </Card>
      <ShellLines question={question} page={page} />
    </div>
  );
}

export function ExploreView() {
  const report = useReport();
  const question = questionIn(report.params);
  const answer = useAnswer(
    "table.get",
    report.params.as === "plot" ? pageOf(question, 0, MOST_DOTS) : pageOf(question, pageOffset(report), PAGE_SIZE),
  );
  const listed = useAnswer("table.list", {});
  const tables = listed?.ok ? listed.data.tables : [];
  const columns = inWindows(tables.find(({ name }) => name === question.table)?.columns ?? []);
  return (
    <>
      <PageHead title="Ask your own question" lead="Filter, group and sort the files, functions, calls and history." />
      <div class="stack">
        <div class="columns explore-columns">
          <Starters current={question} />
          <Builder
            question={question}
            tables={tables}
            isLoading={!listed}
            headings={answer?.ok ? answer.data.columns : []}
          />
        </div>
        <Answer envelope={answer}>{(page) => <Found question={question} page={page} columns={columns} />}</Answer>
      </div>
    </>
  );
}
