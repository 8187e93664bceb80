import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import type { Result } from "../engine/engine";
import type { TreeRow } from "../model";
import type { Measure } from "./measures";

/** Lays out the treemap. All lengths here are in CSS pixels. */
const GROUP_HEADER = 20;
const SMALLEST_TITLED_GROUP = { width: 48, height: 44 };

export interface Cell {
  row: TreeRow;
  label: string;
  role: "leaf" | "group" | "titled-group";
  left: number;
  top: number;
  width: number;
  height: number;
}

interface Branch {
  row: TreeRow;
  label: string;
  children: Branch[];
}

/** Return a symbol's name without its parent's, which the enclosing cell already shows. */
export function localName(row: Pick<TreeRow, "kind" | "name">, parent?: { name: string }): string {
  const scope = `${parent?.name}.`;
  return row.kind === "symbol" && row.name.startsWith(scope) ? row.name.slice(scope.length) : row.name;
}

/**
 * Drop the last level of a truncated tree. The core may stop within a level, and a folder with only some of its files
 * would be drawn too small.
 */
export function wholeLevels({ nodes, truncated }: Result<"hierarchy.get">): TreeRow[] {
  const last = nodes.at(-1)?.depth ?? 0;
  return truncated && last > 1 ? nodes.filter((row) => row.depth < last) : nodes;
}

export function leavesOf(rows: TreeRow[]): TreeRow[] {
  const parents = new Set(rows.map((row) => row.parentId));
  return rows.filter((row) => !parents.has(row.id));
}

function growTree(rows: TreeRow[]): Branch | undefined {
  const branches = new Map<string | null, Branch>();
  for (const row of rows) {
    const parent = branches.get(row.parentId);
    const branch = { row, label: localName(row, parent?.row), children: [] };
    parent?.children.push(branch);
    branches.set(row.id, branch);
  }
  return branches.values().next().value;
}

/** Merge each folder that holds only one folder with it, as in `src/click`. */
function mergeLoneFolders(branch: Branch): Branch {
  const [only, second] = branch.children;
  if (only?.row.kind === "directory" && !second) {
    return mergeLoneFolders({ ...only, label: `${branch.label}/${only.label}` });
  }
  return { ...branch, children: branch.children.map(mergeLoneFolders) };
}

/**
 * Return the size that a node adds to its children's. A class or function has lines of its own, but a folder or file
 * with children adds none.
 */
function ownSize({ row, children }: Branch, size: Measure): number {
  if (children.length > 0 && (row.kind !== "symbol" || row.depth === 0)) return 0;
  return Math.max(
    0,
    children.reduce((rest, child) => rest - (size.value(child.row) ?? 0), size.value(row) ?? 0),
  );
}

function hasRoomForTitle(box: { x0: number; x1: number; y0: number; y1: number }): boolean {
  return box.x1 - box.x0 >= SMALLEST_TITLED_GROUP.width && box.y1 - box.y0 >= SMALLEST_TITLED_GROUP.height;
}

/** Lay out the descendants of the first row, parents before their children. Cells under a pixel are left out. */
export function layOut(rows: TreeRow[], size: Measure, width: number, height: number): Cell[] {
  const tree = width > 0 && growTree(rows);
  if (!tree) return [];
  const root = hierarchy(mergeLoneFolders(tree))
    .sum((branch) => ownSize(branch, size))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const layout = treemap<Branch>()
    .tile(treemapSquarify.ratio(1.4))
    .size([width, height])
    .round(true)
    .paddingInner((node) => (node.depth < 2 ? 2 : 1))
    .paddingOuter((node) => (node.depth > 0 && hasRoomForTitle(node) ? 3 : 0))
    .paddingTop((node) => (node.depth > 0 && hasRoomForTitle(node) ? GROUP_HEADER : 0));
  return layout(root)
    .descendants()
    .filter((node) => node.depth > 0 && node.x1 > node.x0 && node.y1 > node.y0)
    .map((node) => ({
      row: node.data.row,
      label: node.data.label,
      role: !node.children ? "leaf" : hasRoomForTitle(node) ? "titled-group" : "group",
      left: node.x0,
      top: node.y0,
      width: node.x1 - node.x0,
      height: node.y1 - node.y0,
    }));
}
