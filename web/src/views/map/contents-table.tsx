import { useMemo } from "preact/hooks";
import { Delta, Moved } from "../../components/change";
import { MoreRows, useLength } from "../../components/lists";
import { Path } from "../../components/node-link";
import { partName } from "../../components/parts";
import { useProgressiveRows } from "../../components/use-progressive-rows";
import { formatMetric, formatNumber } from "../../format";
import type { TreeRow } from "../../model";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { leavesOf, localName } from "../../treemap/layout";
import { isNew, type Measure } from "../../treemap/measures";
import { type Drawing, shadeOf } from "../../treemap/treemap";

const MAX_FURTHER_DOWN = 50;
const FIRST_INSIDE = 200;
const VISIBLE_ROWS = 30;

function Value({ measure, row }: { measure: Measure; row: TreeRow }) {
  const value = measure.value(row);
  if (isNew(measure, row)) return <span class="tag">new</span>;
  if (value === null) return <abbr title={measure.whyMissing(row)}>–</abbr>;
  if (measure.isChange && value) return <Delta delta={value} direction={measure.direction} metric={measure.metric} />;
  return (
    <>
      <Delta delta={measure.delta?.(row)} direction={measure.direction} metric={measure.metric} />{" "}
      {formatMetric(measure.metric, value)}
    </>
  );
}

interface Props extends Pick<Drawing, "rows" | "size" | "colour" | "href"> {
  scale?: Drawing["scale"];
  onPoint?: (id?: string) => void;
}

interface Sorting {
  /** The column: "name", "size" or "colour". */
  sort: string;
  ascending: boolean;
}

function useSorting(colour: Measure): Sorting {
  const { sort = colour.isChange ? "colour" : "size", order } = useReport().params;
  return { sort, ascending: order ? order === "asc" : sort === "name" };
}

/** Return a row's sort key. A change sorts by its magnitude, and a new row ranks just above an unchanged one. */
function sortKey(measure: Measure, row: TreeRow): number {
  if (isNew(measure, row)) return Number.MIN_VALUE;
  const value = measure.value(row);
  return value === null ? -1 : Math.abs(value);
}

/** Split the rows into the first row's children and its deeper descendants, and sort each group. */
function groupRows(rows: TreeRow[], measure: Measure, { sort, ascending }: Sorting) {
  const compare = (a: TreeRow, b: TreeRow) =>
    sort === "name" ? a.name.localeCompare(b.name) : sortKey(measure, a) - sortKey(measure, b);
  const sorted = (some: TreeRow[]) => some.sort((a, b) => (ascending ? compare(a, b) : compare(b, a)));
  const leaves = new Set(leavesOf(rows));
  return {
    inside: sorted(rows.filter((row) => row.depth === 1)),
    furtherDown: sorted(rows.filter((row) => row.depth > 1 && (row.kind !== "directory" || leaves.has(row)))),
  };
}

function SortHeading({ column, label, sorting }: { column: string; label: string; sorting: Sorting }) {
  const direction = sorting.ascending ? "ascending" : "descending";
  const reversed = sorting.ascending ? "desc" : "asc";
  const isSorted = column === sorting.sort;
  return (
    <th class={column === "name" ? undefined : "number"} aria-sort={isSorted ? direction : undefined}>
      <a href={linkWith({ sort: column, order: isSorted ? reversed : undefined })}>{label}</a>
    </th>
  );
}

function tableRow(row: TreeRow, { rows: [root], size, colour, href, scale, onPoint }: Props) {
  return (
    <tr key={row.id} data-depth={row.depth} onPointerEnter={() => onPoint?.(row.id)} onPointerLeave={() => onPoint?.()}>
      <td class="wide">
        <a class="node-link" href={href(row)}>
          {row.kind === "symbol" ? (
            <code class="clip" title={row.name}>
              {localName(row, root)}
            </code>
          ) : (
            <Path path={partName(row, root?.id)} />
          )}
          <Moved node={row} />
        </a>
      </td>
      <td class="number">
        <Value measure={scale ? { ...size, delta: undefined } : size} row={row} />
      </td>
      <td class="number">
        <Value measure={colour} row={row} />
        {scale && <span class={`swatch ${shadeOf({ colour, scale }, row)}`} />}
      </td>
    </tr>
  );
}

function MoreChildren({ total, unlisted }: { total: number; unlisted: number }) {
  if (total <= FIRST_INSIDE) return null;
  return (
    <tr>
      <td class="table-foot" colSpan={3}>
        <MoreRows total={total} param="rows" first={FIRST_INSIDE} />
        {unlisted > 0 && (
          <p class="list-foot">Another {formatNumber(unlisted)} are too many to list. Search finds any of them.</p>
        )}
      </td>
    </tr>
  );
}

function FurtherDownHeading({ total }: { total: number }) {
  return (
    <tr>
      <td class="subheading" colSpan={3}>
        Further down
        {total > MAX_FURTHER_DOWN && `: the first ${MAX_FURTHER_DOWN} of ${formatNumber(total)}`}
      </td>
    </tr>
  );
}

/** List the first row's children, so that even the smallest cell has a link, and then its top deeper descendants. */
export function ContentsTable(props: Props) {
  const { rows, size, colour, scale } = props;
  const sorting = useSorting(colour);
  const sortedBy = sorting.sort === "colour" ? colour : size;
  const { inside, furtherDown } = useMemo(
    () => groupRows(rows, sortedBy, sorting),
    [rows, sortedBy, sorting.sort, sorting.ascending],
  );
  const listed = inside.slice(0, useLength("rows", FIRST_INSIDE));
  const shown = useProgressiveRows([...listed, ...furtherDown.slice(0, MAX_FURTHER_DOWN)], VISIBLE_ROWS);
  return (
    <table class={scale && "compact"}>
      <thead>
        <tr>
          <SortHeading column="name" label="Name" sorting={sorting} />
          <SortHeading column="size" label={size.label} sorting={sorting} />
          <SortHeading column="colour" label={colour.label} sorting={sorting} />
        </tr>
      </thead>
      <tbody>
        {shown.slice(0, listed.length).map((row) => tableRow(row, props))}
        <MoreChildren total={inside.length} unlisted={(rows[0]?.childCount ?? 0) - inside.length} />
        {shown.length > listed.length && <FurtherDownHeading total={furtherDown.length} />}
        {shown.slice(listed.length).map((row) => tableRow(row, props))}
      </tbody>
    </table>
  );
}
