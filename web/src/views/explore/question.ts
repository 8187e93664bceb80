/** Converts a question between the URL, the arguments of `table.get` and SQL. */
import type { Arguments, Result } from "../../engine/engine";
import { OPENING_QUERIES } from "../../queries";
import type { Params } from "../../state/route";

export type Page = Result<"table.get">;
export type Heading = Page["columns"][number];
export type Table = Result<"table.list">["tables"][number];
export type Column = Table["columns"][number];
export type Row = Record<string, string | number | boolean | null>;

export const CLAUSES = ["where", "columns", "group_by", "order_by"] as const;
export type Clause = (typeof CLAUSES)[number];
export type Question = { table: string } & Partial<Record<Clause, string>>;

const { offset: _offset, limit: _limit, ...opening } = OPENING_QUERIES.explore.arguments;
export const OPENING_QUESTION: Question = opening;

/** Return the URL's question. Its parameters are named as the arguments of `table.get`. */
export function questionIn(params: Params): Question {
  const given = CLAUSES.flatMap((clause) => (params[clause]?.trim() ? [[clause, params[clause]]] : []));
  if (!params.table && given.length === 0) return OPENING_QUESTION;
  return { table: params.table ?? OPENING_QUESTION.table, ...Object.fromEntries(given) };
}

/** Return the URL parameters that replace the current question by this one. */
export const paramsOf = (question: Question): Params => ({
  table: question.table,
  ...Object.fromEntries(CLAUSES.map((clause) => [clause, question[clause]?.trim()])),
});

export const isSame = (one: Question, other: Question) =>
  one.table === other.table && CLAUSES.every((clause) => (one[clause] ?? "") === (other[clause] ?? ""));

export const isNumeric = ({ type }: Pick<Heading, "type">) => type === "integer" || type === "number";

export const pageOf = (question: Question, offset: number, limit: number): Arguments<"table.get"> => ({
  ...question,
  offset,
  limit,
});

/** Split a clause at the commas that are outside quotes and parentheses. */
export function itemsOf(clause = ""): string[] {
  const items = [""];
  let depth = 0;
  for (const piece of clause.match(/'[^']*'|"[^"]*"|./gs) ?? []) {
    depth += Number(piece === "(") - Number(piece === ")");
    if (piece === "," && depth === 0) items.push("");
    else items[items.length - 1] += piece;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

/** Write the question as the query that gives the same rows in `coresample sql`. */
export function asSql(question: Question, headings: Heading[]): string {
  const keys = itemsOf(question.group_by);
  const written = [...keys, ...itemsOf(question.columns)];
  // A heading is the alias of a written item, or else it is itself a column, a calculation or the count.
  const selected = headings.map(({ name }) => {
    const aliased = written.find((item) => /\sas\s+["`]?([^"`]+)["`]?$/i.exec(item)?.[1] === name);
    if (aliased) return aliased;
    return name === "count"
      ? "count(*) as count"
      : /^\w+$/.test(name)
        ? name
        : `${name} as "${name.replaceAll('"', "")}"`;
  });
  const order = itemsOf(question.order_by ?? (keys.length > 0 ? "count desc" : ""));
  const clauses = {
    select: selected.join(", "),
    from: question.table,
    where: question.where,
    "group by": keys.map((key) => key.replace(/\sas\s+\S+$/i, "")).join(", "),
    "order by": order.map((item) => item.replace(/^-(\w+)$/, "$1 desc")).join(", "),
  };
  return Object.entries(clauses)
    .flatMap(([keyword, text]) => (text ? [`${keyword} ${text}`] : []))
    .join(" ");
}
