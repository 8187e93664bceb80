/** Lists that the core cuts short. How many rows of each are shown is kept in the URL. */

import type { ComponentChildren } from "preact";
import { formatNumber } from "../format";
import type { Cut } from "../model";
import { MOST_BYTES } from "../queries";
import { useReport } from "../state/report";
import { linkWith } from "../state/route";
import { Card } from "./layout";

const FIRST_ROWS = 6;
const GROWTH = 5;
const MOST_ITEMS = 1_000_000;

export const UNBOUNDED = { max_items: MOST_ITEMS, max_bytes: MOST_BYTES };

export interface List<Row> {
  rows: Row[];
  total: number;
}

/** One list of an answer, with the number of rows that it had before any cut. */
export function listIn<Field extends string, Answer extends { cuts: Cut[] } & Record<Field, unknown[]>>(
  answer: Answer,
  field: Field,
): List<Answer[Field][number]> {
  return cutList(answer, field, answer[field]);
}

/** The same for a list that lies deeper, whose `field` has dots. */
export function cutList<Row>({ cuts }: { cuts: Cut[] }, field: string, rows: Row[]): List<Row> {
  return { rows, total: cuts.find((cut) => cut.field === field)?.total ?? rows.length };
}

export const whole = <Row,>(rows: Row[]): List<Row> => ({ rows, total: rows.length });

export function joinLists<Row>(...lists: List<Row>[]): List<Row> {
  return { rows: lists.flatMap(({ rows }) => rows), total: lists.reduce((sum, { total }) => sum + total, 0) };
}

export function useLength(param: string, first = FIRST_ROWS): number {
  return Math.min(MOST_ITEMS, Math.max(first, Math.floor(Number(useReport().params[param])) || 0));
}

/** The bounds of an answer that fills these lists. */
export function useBounds(...params: string[]) {
  return { max_items: Math.max(...params.map((param) => useLength(param))), max_bytes: MOST_BYTES };
}

export function Total({ list: { total } }: { list: { total: number } }) {
  return <span class="muted number">{formatNumber(total)}</span>;
}

/** Leads to the view that has the whole list, if this one lacks some of it. */
export function SeeAll({ href, total, shown }: { href: string; total: number; shown: number }) {
  return total > shown ? <a href={href}>See all {formatNumber(total)}</a> : null;
}

interface Growth {
  param: string;
  /** How many rows show at first. */
  first?: number;
  /** The most that the command gives at once. */
  most?: number;
}

/** Stands below the rows that `useLength` allows, and leads to more or fewer. */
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
  /** Says why the list is empty. */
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

/** A card that holds one list, with its length. Without `none`, an empty list has no card. */
export function ListCard<Row>({ title, lead, ...props }: Props<Row> & { title: string; lead?: string }) {
  if (props.list.total === 0 && !props.none) return null;
  return (
    <Card title={title} lead={lead} actions={<Total list={props.list} />}>
      <Rows {...props} />
    </Card>
  );
}
