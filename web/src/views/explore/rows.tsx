/** Renders the rows of an answer as a table that sorts by any column, and links each id to its page. */
import { CommitLink } from "../../components/forge-link";
import { nodeHref, Path } from "../../components/node-link";
import { formatNumber } from "../../format";
import { ID_SEPARATOR, kindOfId, pathOfId } from "../../ids";
import { linkTo, linkWith } from "../../state/route";
import { personHref } from "../people/author";
import {
  type Column,
  type Heading,
  isNumeric,
  itemsOf,
  type Page,
  paramsOf,
  type Question,
  type Row,
} from "./question";

const EXACT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** Format a value as it is written in a condition, so a share stays a fraction. A small one is not rounded to 0 or 1. */
export const formatValue = (value: number) => (Math.abs(value) < 1 ? EXACT.format(value) : formatNumber(value));

/** Return the link to the page of what a cell names. A file opens at the row's line, if the row has one. */
export function hrefOf({ name, link }: Heading, row: Row): string | undefined {
  const id = row[name];
  if (typeof id !== "string") return undefined;
  const line = ["file", "caller"].includes(name) && typeof row.line === "number" ? row.line : undefined;
  if (link === "node") return nodeHref({ id }, line);
  if (link === "author") return personHref(id);
  return link === "finding" ? linkTo("finding", { id }) : undefined;
}

function NodeName({ id }: { id: string }) {
  if (kindOfId(id) !== "symbol") return <Path path={pathOfId(id) || "./"} />;
  const split = id.indexOf("#");
  return (
    <>
      <code class="clip" title={id}>
        {id.slice(split + 1)}
      </code>
      <span class="hint">
        <Path path={pathOfId(id.slice(0, split))} />
      </span>
    </>
  );
}

function Cell({ heading, row }: { heading: Heading; row: Row }) {
  const value = row[heading.name] ?? null;
  const href = hrefOf(heading, row);
  if (value === null) return <span class="muted">null</span>;
  if (typeof value === "number") return <>{formatValue(value)}</>;
  const text = String(value);
  if (heading.link === "commit" && !text.startsWith("#")) return <CommitLink hash={text} />;
  const shown =
    heading.link === "node" ? (
      <NodeName id={text} />
    ) : (
      <span class="clip" title={text}>
        {heading.link === "finding" ? text.split(ID_SEPARATOR)[0] : text}
      </span>
    );
  return href ? (
    <a class="node-link" href={href}>
      {shown}
    </a>
  ) : (
    shown
  );
}

function SortingHead({ heading, question, meaning }: { heading: Heading; question: Question; meaning?: string }) {
  const quoted = `"${heading.name}"`;
  const name = question.columns?.includes(quoted) ? quoted : heading.name;
  const first = itemsOf(question.order_by)[0]?.toLowerCase() ?? "";
  const is = (...spellings: string[]) => spellings.some((spelling) => spelling.toLowerCase() === first);
  const order = is(`${name} desc`, `-${name}`) ? "descending" : is(name, `${name} asc`) ? "ascending" : undefined;
  const descends = order ? order === "ascending" : heading.type !== "text";
  return (
    <th class={isNumeric(heading) ? "number" : "nowrap"} aria-sort={order}>
      <a href={linkWith(paramsOf({ ...question, order_by: descends ? `${name} desc` : name }))} title={meaning}>
        {heading.name}
      </a>
    </th>
  );
}

export function RowTable({ page, question, columns }: { page: Page; question: Question; columns: Column[] }) {
  // A row's number tells a reader nothing, unless there is no other column.
  const headings = page.columns.filter((each) => each.name !== "id" || !isNumeric(each) || page.columns.length === 1);
  const classOf = (heading: Heading) => (isNumeric(heading) ? "number" : heading.link === "node" ? "named" : "worded");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll a wide table.
    <div class="answer-rows" tabIndex={0}>
      <table class="compact">
        <thead>
          <tr>
            {headings.map((heading) => (
              <SortingHead
                key={heading.name}
                heading={heading}
                question={question}
                meaning={columns.find(({ name }) => name === heading.name)?.description}
              />
            ))}
          </tr>
        </thead>
        <tbody>
          {(page.rows as Row[]).map((row, index) => (
            <tr key={index}>
              {headings.map((heading) => (
                <td key={heading.name} class={classOf(heading)}>
                  <Cell heading={heading} row={row} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
