import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Option, Select } from "../../components/controls";
import { Card } from "../../components/layout";
import { CoreText } from "../../components/notice";
import { changeParams } from "../../state/route";
import { ClauseField } from "./clause-field";
import { inWindows } from "./completion";
import { ConditionPicker, optionOf, Picker } from "./pickers";
import {
  type Clause,
  type Column,
  type Heading,
  isNumeric,
  itemsOf,
  paramsOf,
  type Question,
  type Table,
} from "./question";

const HINT =
  "Type a few letters to find a column. Conditions are SQL, such as `path like 'src/%' and loc > 200`. " +
  "In place of `90d`, a name may have any number of days, or `lifetime`.";

function aggregatesOf(column: Column): Option[] {
  const forms = isNumeric(column) ? ["sum(?)", "avg(?)", "max(?)"] : ["count(distinct ?)"];
  return forms.map((form) => form.replace("?", column.name)).map((text) => [text, text]);
}

function withCondition(where = "", condition: string): string {
  if (!where.trim()) return condition;
  return `${/\bor\b/i.test(where) ? `(${where})` : where} and ${condition}`;
}

interface Props {
  question: Question;
  tables: Table[];
  /** Whether the tables are still being asked for. */
  isLoading: boolean;
  /** The columns of the current answer. */
  headings: Heading[];
}

/** Render the form of a question. What is typed is asked on Enter, and what is picked is asked at once. */
export function Builder({ question, tables, isLoading, headings }: Props) {
  const [draft, setDraft] = useState(question);
  const [tested, setTested] = useState<Column>();
  useLayoutEffect(() => {
    setDraft(question);
    setTested(undefined);
  }, [JSON.stringify(question)]);
  const table = tables.find(({ name }) => name === question.table);
  const columns = useMemo(() => inWindows(table?.columns ?? []), [table]);
  const options = useMemo(() => columns.map(optionOf), [columns]);
  const ask = (changes: Partial<Question>) => changeParams(paramsOf({ ...draft, ...changes }));
  const field = (clause: Clause) => ({
    clause,
    text: draft[clause] ?? "",
    columns: table?.columns ?? [],
    onType: (text: string) => setDraft((last) => ({ ...last, [clause]: text })),
  });
  function addColumn(added: string) {
    const shown = draft.group_by ? [] : headings.map(({ name }) => name).filter((name) => name !== "id");
    ask({ columns: [...(draft.columns ? itemsOf(draft.columns) : shown), added].join(", ") });
  }
  function addCondition(condition?: string) {
    setTested(undefined);
    if (condition) ask({ where: withCondition(draft.where, condition) });
  }
  function submit(event: Event) {
    event.preventDefault();
    ask({});
  }
  const names = table ? tables.map(({ name }) => name) : [question.table, ...tables.map(({ name }) => name)];
  return (
    <Card
      title="Question"
      lead={<CoreText text={table?.description ?? ""} />}
      actions={
        <Select
          label="Table"
          value={question.table}
          options={names.map((name) => [name, name])}
          onChoose={(name) => changeParams({ ...paramsOf({ table: name }), x: undefined, y: undefined })}
        />
      }
    >
      <form class="prose builder" aria-busy={isLoading} onSubmit={submit}>
        <ClauseField {...field("where")} label="Where" placeholder="Every row">
          <Picker
            label="Add a condition"
            options={options}
            onPick={(picked) => setTested(columns.find(({ name }) => name === picked))}
          />
        </ClauseField>
        {tested && <ConditionPicker key={tested.name} table={question.table} column={tested} onDone={addCondition} />}
        <ClauseField {...field("columns")} label="Columns" placeholder="The usual ones">
          <Picker
            label="Add a column"
            options={draft.group_by ? columns.flatMap(aggregatesOf) : options}
            onPick={addColumn}
          />
        </ClauseField>
        <ClauseField {...field("group_by")} label="Group by" placeholder="No groups">
          <Picker
            label="Pick a group"
            options={options}
            onPick={(name) => ask({ group_by: name, columns: undefined, order_by: undefined })}
          />
        </ClauseField>
        <ClauseField {...field("order_by")} label="Sort by" placeholder="Click a heading below">
          <button type="submit" class="button">
            Ask <kbd>Enter</kbd>
          </button>
        </ClauseField>
        <p class="hint">
          <CoreText text={HINT} />
        </p>
      </form>
    </Card>
  );
}
