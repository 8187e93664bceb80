import { useMemo } from "preact/hooks";
import { Delta, Moved } from "../../components/change";
import { MoreRows, useLength } from "../../components/lists";
import { Path } from "../../components/node-link";
import { partName } from "../../components/parts";
import { useTopFirst } from "../../components/use-top-first";
import { formatNumber } from "../../format";
import type { TreeRow } from "../../model";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { leavesOf, localName } from "../../treemap/layout";
import { isNew, type Measure } from "../../treemap/measures";
import { type Drawing, shadeOf } from "../../treemap/treemap";

const MOST_FURTHER_DOWN = 50;
const FIRST_INSIDE = 200;
const IN_SIGHT = 30;

function Value({ measure, row }: { measure: Measure; row: TreeRow }) {
  const value = measure.value(row);
  if (isNew(measure, row)) return <span class="tag">new</span>;
  if (value === null) return <abbr title={measure.whyMissing(row)}>–</abbr>;
  if (measure.isChange && value) return <Delta delta={value} direction={measure.direction} />;
  return (
    <>
      <Delta delta={measure.delta?.(row)} direction={measure.direction} /> {formatNumber(value)}
    </>
  );
}

interface Props extends Pick<Drawing, "rows" | "size" | "colour" | "href"> {
  scale?: Drawing["scale"];
  onPoint?: (id?: string) => void;
}

/** Lists what is directly inside the first row, so the smallest cell can be reached, then the top of the rest. */
export function ContentsTable({ rows, size, colour, href, scale, onPoint }: Props) {
  const { sort = colour.isChange ? "colour" : "size", order } = useReport().params;
  const ascending = order ? order === "asc" : sort === "name";
  const sortedBy = sort === "colour" ? colour : size;
  // A change sorts by how far it went, either way, and what is new comes before what did not change.
  const sortValue = (row: TreeRow) => {
    const value = sortedBy.value(row);
    return isNew(sortedBy, row) ? Number.MIN_VALUE : value === null ? -1 : Math.abs(value);
  };
  const compare = (a: TreeRow, b: TreeRow) =>
    sort === "name" ? a.name.localeCompare(b.name) : sortValue(a) - sortValue(b);
  const sorted = (some: TreeRow[]) => some.sort((a, b) => (ascending ? compare(a, b) : compare(b, a)));
  const { inside, furtherDown } = useMemo(() => {
    const leaves = new Set(leavesOf(rows));
    return {
      inside: sorted(rows.filter((row) => row.depth === 1)),
      furtherDown: sorted(rows.filter((row) => row.depth > 1 && (row.kind !== "directory" || leaves.has(row)))),
    };
  }, [rows, sortedBy, sort, ascending]);
  const listed = inside.slice(0, useLength("rows", FIRST_INSIDE));
  const unlisted = (rows[0]?.childCount ?? 0) - inside.length;
  const shown = useTopFirst([...listed, ...furtherDown.slice(0, MOST_FURTHER_DOWN)], IN_SIGHT);

  const heading = (key: string, label: string) => (
    <th
      class={key === "name" ? undefined : "number"}
      aria-sort={key !== sort ? undefined : ascending ? "ascending" : "descending"}
    >
      <a href={linkWith({ sort: key, order: key !== sort ? undefined : ascending ? "desc" : "asc" })}>{label}</a>
    </th>
  );

  const tableRow = (row: TreeRow) => (
    <tr key={row.id} data-depth={row.depth} onPointerEnter={() => onPoint?.(row.id)} onPointerLeave={() => onPoint?.()}>
      <td class="wide">
        <a class="node-link" href={href(row)}>
          {row.kind === "symbol" ? (
            <code class="clip" title={row.name}>
              {localName(row, rows[0])}
            </code>
          ) : (
            <Path path={partName(row, rows[0]?.id)} />
          )}
          <Moved node={row} />
        </a>
      </td>
      <td class="number">
        <Value measure={scale ? { ...size, delta: undefined } : size} row={row} />
      </td>
      <td class="number">
        <Value measure={colour} row={row} /> {scale && <span class={`swatch ${shadeOf({ colour, scale }, row)}`} />}
      </td>
    </tr>
  );

  return (
    <table class={scale && "compact"}>
      <thead>
        <tr>
          {heading("name", "Name")}
          {heading("size", size.label)}
          {heading("colour", colour.label)}
        </tr>
      </thead>
      <tbody>
        {shown.slice(0, listed.length).map(tableRow)}
        {inside.length > FIRST_INSIDE && (
          <tr>
            <td class="table-foot" colSpan={3}>
              <MoreRows total={inside.length} param="rows" first={FIRST_INSIDE} />
              {unlisted > 0 && (
                <p class="list-foot">
                  Another {formatNumber(unlisted)} are too many to list. Search finds any of them.
                </p>
              )}
            </td>
          </tr>
        )}
        {shown.length > listed.length && (
          <tr>
            <td class="subheading" colSpan={3}>
              Further down
              {furtherDown.length > MOST_FURTHER_DOWN &&
                `: the first ${MOST_FURTHER_DOWN} of ${formatNumber(furtherDown.length)}`}
            </td>
          </tr>
        )}
        {shown.slice(listed.length).map(tableRow)}
      </tbody>
    </table>
  );
}
