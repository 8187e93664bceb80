/** Renders the pickers, which write parts of a question for someone who does not know the columns or SQL. */
import { useState } from "preact/hooks";
import { type Option, Select } from "../../components/controls";
import { CoreText } from "../../components/notice";
import { useAnswer } from "../../state/answers";
import { type Column, isNumeric, type Row } from "./question";

const DESCRIBED_LENGTH = 60;
const SUGGESTED_VALUES = 30;

export function optionOf({ name, description }: Column): Option {
  const meaning = description.replaceAll("`", "");
  return [name, `${name} · ${meaning.length > DESCRIBED_LENGTH ? `${meaning.slice(0, DESCRIBED_LENGTH)}…` : meaning}`];
}

/** Render a list that acts on a choice, and then shows its label again. */
export function Picker({
  label,
  options,
  onPick,
}: {
  label: string;
  options: Option[];
  onPick: (value: string) => void;
}) {
  function onChange({ currentTarget }: { currentTarget: HTMLSelectElement }) {
    if (currentTarget.value) onPick(currentTarget.value);
    currentTarget.value = "";
  }
  return (
    <select class="button picker" aria-label={label} value="" onChange={onChange}>
      <option value="">{label}…</option>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Each test is written as SQL, in which `?` stands for the value. */
function testsOf(column: Column): Option[] {
  const known: Option[] = [
    ["is not null", "is known"],
    ["is null", "is not known"],
  ];
  const equal: Option[] = [
    ["= ?", "is"],
    ["!= ?", "is not"],
  ];
  if (column.type === "boolean") return [["= true", "is true"], ["= false", "is false"], ...known];
  if (column.type === "text") return [...equal, ["like ?%", "starts with"], ["ilike %?%", "contains"], ...known];
  if (isNumeric(column)) return [[">= ?", "is at least"], ["<= ?", "is at most"], ...equal, ...known];
  return [[">= ?", "is from"], ["< ?", "is before"], ...known];
}

function written(column: Column, test: string, value: string): string {
  const literal = (text: string) => (isNumeric(column) ? text : `'${text.replaceAll("'", "''")}'`);
  return `${column.name} ${test.replace(/(%?)\?(%?)/, (_, before, after) => literal(before + value + after))}`;
}

interface Props {
  table: string;
  column: Column;
  /** Receives the finished condition, or nothing if the reader cancels. */
  onDone: (condition?: string) => void;
}

/** Ask for a test and a value of one column. A text column suggests its most frequent values. */
export function ConditionPicker({ table, column, onDone }: Props) {
  const tests = testsOf(column);
  const [test, setTest] = useState(tests[0]?.[0] ?? "");
  const [value, setValue] = useState("");
  const frequent = useAnswer(
    "table.get",
    column.type === "text" ? { table, group_by: column.name, limit: SUGGESTED_VALUES } : undefined,
  );
  const needsValue = test.includes("?");
  const isReady = !needsValue || value !== "";
  const add = () => isReady && onDone(written(column, test, value));
  return (
    <div class="condition">
      <div class="controls">
        <Select label={column.name} value={test} options={tests} onChoose={setTest} />
        {needsValue && (
          <input
            aria-label="Value"
            type={isNumeric(column) ? "number" : column.type === "text" ? "text" : "date"}
            step="any"
            list="frequent-values"
            value={value}
            onInput={({ currentTarget }) => setValue(currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter") return;
              event.preventDefault();
              add();
            }}
          />
        )}
        <button type="button" class="button" disabled={!isReady} onClick={add}>
          Add
        </button>
        <button type="button" class="quiet-button" onClick={() => onDone()}>
          Cancel
        </button>
      </div>
      <datalist id="frequent-values">
        {frequent?.ok &&
          (frequent.data.rows as Row[]).map((row) => (
            <option key={row[column.name]} value={String(row[column.name] ?? "")} />
          ))}
      </datalist>
      <p class="hint">
        <CoreText text={column.description} />
      </p>
    </div>
  );
}
