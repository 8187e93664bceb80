import { useMemo, useState } from "preact/hooks";
import { Empty } from "../components/layout";
import { type Box, Tooltip } from "../components/tooltip";
import { type Frame, useSize } from "../components/use-size";
import { formatMetricChange } from "../format";
import type { TreeRow } from "../model";
import { type ColourScale, NEW_SHADE } from "./colour-scale";
import { type Cell, layOut } from "./layout";
import { describeValue, isNew, type Measure } from "./measures";

const SMALLEST_LABELLED = { width: 40, height: 20 };
const PIN_SIZE = 18;
const SMALLEST_WITH_VALUE = { width: 48, height: 40 };

export interface Drawing {
  /** The map's root, followed by its descendants. */
  rows: TreeRow[];
  /** Whether there were too many files to draw, so that the deepest cells are whole folders. */
  isCut: boolean;
  size: Measure;
  colour: Measure;
  scale: ColourScale;
  href: (row: TreeRow) => string;
  /** The numbered markers to draw on cells, by node id. */
  pins?: Map<string, number>;
}

interface Props {
  drawing: Drawing;
  /** The id of the node that the reader is pointing at in a list beside the map. */
  pointedAt?: string;
}

const fits = (cell: Cell, least: Frame) => cell.width >= least.width && cell.height >= least.height;

/**
 * Return a box's CSS position in percentages, because a printed map has a different size from the one that was laid
 * out.
 */
function boxStyle({ left, top, width, height }: Box, frame: Frame): string {
  const share = (length: number, whole: number) => `${Math.round((length / whole) * 1e5) / 1e3}%`;
  const [x, y] = [frame.width, frame.height];
  return `left:${share(left, x)};top:${share(top, y)};width:${share(width, x)};height:${share(height, y)}`;
}

export function shadeOf({ colour, scale }: Pick<Drawing, "colour" | "scale">, row: TreeRow): string {
  return isNew(colour, row) ? NEW_SHADE : scale.shade(colour.value(row) ?? (colour.rest ? 0 : null));
}

function facts({ size, colour }: Drawing, row: TreeRow): [string, string][] {
  const measured = [size, colour].map((measure): [string, string] => {
    const delta = measure.delta?.(row);
    return [
      measure.label,
      describeValue(measure, row) + (delta ? ` (${formatMetricChange(measure.metric, delta)})` : ""),
    ];
  });
  return row.renamedFrom ? [...measured, ["Moved from", row.renamedFrom]] : measured;
}

/** Render a cell. It is not a component and has no listener of its own, because there may be thousands. */
function cellLink(cell: Cell, drawing: Drawing, frame: Frame) {
  const { row, label, role } = cell;
  const value = drawing.colour.value(row);
  const isLeaf = role === "leaf";
  const added = isNew(drawing.colour, row);
  const isShaded = isLeaf || (row.kind === "symbol" && (value !== null || added));
  const isLabelled = isLeaf ? fits(cell, SMALLEST_LABELLED) : role === "titled-group";
  const title = isLabelled && (!isLeaf && isShaded ? `${label} · ${describeValue(drawing.colour, row)}` : label);
  const figure =
    isLeaf &&
    (!!value || added || (value === 0 && drawing.colour.direction === "lower-worse" && !drawing.colour.isChange)) &&
    fits(cell, SMALLEST_WITH_VALUE) &&
    describeValue(drawing.colour, row);
  return (
    <a
      key={row.id}
      class={`cell cell-${role} ${isShaded ? shadeOf(drawing, row) : ""}`}
      style={boxStyle(cell, frame)}
      href={drawing.href(row)}
      data-id={row.id}
      aria-label={[title, figure, row.id].filter(Boolean).join(" ")}
      tabIndex={isLabelled ? 0 : -1}
    >
      {title && <span class="cell-label">{title}</span>}
      {figure && <span class="cell-value"> {figure}</span>}
    </a>
  );
}

/** Render a numbered marker in the cell's bottom corner, away from its label. In a very small cell it is centred. */
function Pin({ cell: { left, top, width, height }, number, frame }: { cell: Cell; number: number; frame: Frame }) {
  const inset = (length: number) => Math.max(length - PIN_SIZE - 3, (length - PIN_SIZE) / 2);
  const box = { left: left + inset(width), top: top + inset(height), width: PIN_SIZE, height: PIN_SIZE };
  return (
    <span class="pin" style={boxStyle(box, frame)}>
      {number}
    </span>
  );
}

/** Return a node's own cell, or the cell of the folder that is drawn in place of its files. */
function cellOf(cells: Cell[], id?: string): Cell | undefined {
  return cells.find(
    ({ row, role }) => row.id === id || (role === "leaf" && row.kind === "directory" && id?.startsWith(row.id)),
  );
}

export function Treemap({ drawing, pointedAt }: Props) {
  const { ref, width, height } = useSize();
  const frame = { width, height };
  const [hoveredId, setHoveredId] = useState<string>();
  const cells = useMemo(() => layOut(drawing.rows, drawing.size, width, height), [drawing, width, height]);
  // The cells are memoized, so that hovering redraws only the outline and the tooltip.
  const links = useMemo(() => {
    const point = ({ target }: Event) => setHoveredId((target as Element).closest<HTMLElement>(".cell")?.dataset.id);
    const leave = () => setHoveredId(undefined);
    return (
      <div class="cells" onPointerOver={point} onFocusIn={point} onPointerLeave={leave} onFocusOut={leave}>
        {cells.map((cell) => cellLink(cell, drawing, frame))}
        {/* Where pins share a folder's cell, the first lies on top. */}
        {[...(drawing.pins ?? [])].reverse().map(([id, number]) => {
          const cell = cellOf(cells, id);
          return cell && <Pin frame={frame} cell={cell} number={number} />;
        })}
      </div>
    );
  }, [cells, drawing]);
  const hovered = cells.find((cell) => cell.row.id === hoveredId);
  const outlined = hovered ?? cellOf(cells, pointedAt);
  return (
    <div class="treemap" ref={ref}>
      {links}
      {width > 0 && cells.length === 0 && (
        <Empty>Nothing here has a size to draw. Choose “Every file” under Show, or another size.</Empty>
      )}
      {outlined && <div class="cell-outline" style={boxStyle(outlined, frame)} />}
      {hovered && (
        <Tooltip
          title={hovered.row.kind === "symbol" ? hovered.row.name : hovered.row.path}
          facts={facts(drawing, hovered.row)}
          anchor={hovered}
          frame={frame}
        />
      )}
    </div>
  );
}
