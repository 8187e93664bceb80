/** Renders lists that the core may truncate. The number of rows shown of each list is kept in the URL. */

import type { ComponentChildren } from "preact";
import { formatNumber } from "../format";
import type { Cut } from "../model";
import { useReport } from "../state/report";
import { linkWith } from "../state/route";
import { Card } from "./layout";

const FIRST_ROWS = 6;
const GROWTH = 5;
const MAX_ITEMS = 1_000_000;
/** The number of rows already bounds an answer, so the limit on its bytes is set too high to matter. */
const MAX_BYTES = 2 ** 30;

export const UNBOUNDED = { max_items: MAX_ITEMS, max_bytes: MAX_BYTES };

export interface List<Row> {
  rows: Row[];
  total: number;
}

/** Return one list of an answer, with its length before truncation. */
export function listIn<Field extends string, Answer extends { cuts: Cut[] } & Record<Field, unknown[]>>(
  answer: Answer,
  field: Field,
): List<Answer[Field][number]> {
  return cutList(answer, field, answer[field]);
}

/** Pair some rows with their length before truncation. For a nested list, `field` is a dotted path. */
export function cutList<Row>({ cuts }: { cuts: Cut[] }, field: string, rows: Row[]): List<Row> {
  return { rows, total: cuts.find((cut) => cut.field === field)?.total ?? rows.length };
}

export const whole = <Row,>(rows: Row[]): List<Row> => ({ rows, total: rows.length });

export function joinLists<Row>(...lists: List<Row>[]): List<Row> {
  return { rows: lists.flatMap(({ rows }) => rows), total: lists.reduce((sum, { total }) => sum + total, 0) };
}

export function useLength(param: string, first = FIRST_ROWS): number {
  return Math.min(MAX_ITEMS, Math.max(first, Math.floor(Number(useReport().params[param])) || 0));
}

/** Return the `max_items` and `max_bytes` arguments that fill the lists with these URL parameters. */
export function useBounds(...params: string[]) {
  return { max_items: Math.max(...params.map((param) => useLength(param))), max_bytes: MAX_BYTES };
}

/** Render a list's length. A list of what was `found` may lack something, so it is never counted as 0. */
export function Total({ list: { total }, found }: { list: { total: number }; found?: boolean }) {
  if (found && total === 0) return null;
  return <span class="muted number">{formatNumber(total)}</span>;
}

/** Link to the view that has the whole list, if only a part of it is shown here. */
export function SeeAll({ href, total, shown }: { href: string; total: number; shown: number }) {
  return total > shown ? <a href={href}>See all {formatNumber(total)}</a> : null;
}

interface Growth {
  param: string;
  /** The number of rows that are shown at first. */
  first?: number;
  /** The largest number of rows that the command returns at once. */
  most?: number;
}

/** Render the links below a list that show more or fewer rows. `useLength` reads the result from the URL. */
export function MoreRows({ total, param, first = FIRST_ROWS, most = total }: Growth & { total: number }) {
  const length = useLength(param, first);
  const next = Math.min(total, most, length * GROWTH);
  if (total <= first) return null;
  return (
    <p class="list-foot">
      <span>
        {formatNumber(Math.min(length, total, most))} of {formatNumber(total)}
      </span>
      {length > first && <a href={linkWith({ [param]: undefined })}>Show fewer</a>}
      {length < next && (
        <a href={linkWith({ [param]: next })}>{next === total ? "Show all" : `Show ${formatNumber(next)}`}</a>
      )}
    </p>
  );
}

interface Props<Row> extends Growth {
  list: List<Row>;
  /** The message to show if the list is empty. */
  none?: string;
  children: (row: Row) => ComponentChildren;
}

export function Rows<Row>({ list: { rows, total }, none, children, ...growth }: Props<Row>) {
  const length = useLength(growth.param, growth.first);
  if (total === 0) return none ? <p class="list-foot">{none}</p> : null;
  return (
    <>
      <ul class="rows">{rows.slice(0, length).map(children)}</ul>
      <MoreRows total={total} {...growth} />
    </>
  );
}

interface Heading {
  title: string;
  lead?: string;
  found?: boolean;
}

/** Render a card with one list and its length. An empty list gets no card, unless `none` is given. */
export function ListCard<Row>({ title, lead, found, ...props }: Props<Row> & Heading) {
  if (props.list.total === 0 && !props.none) return null;
  return (
    <Card title={title} lead={lead} actions={<Total list={props.list} found={found} />}>
      <Rows {...props} />
    </Card>
  );
}
