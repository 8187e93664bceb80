import { graphlib, layout } from "@dagrejs/dagre";
import { isFolder, partName } from "../../components/parts";
import type { Architecture, Part, PartLink } from "../../model";
import { isProblem } from "./choices";

/** The dimensions of a part's box, in CSS pixels. */
const BOX = { height: 30, padding: 22, toggle: 26 };
const GAPS = { TB: { nodesep: 18, ranksep: 32 }, LR: { nodesep: 8, ranksep: 96 } };
const LONGEST_LABEL = 28;
/** The approximate width that a wide screen gives the graph. */
const ROOM = 900;
export const MAX_PROBLEM_LINKS = 8;

const pointsUp = (link: PartLink) => link.upward || link.mutual;

type Point = { x: number; y: number };

/** Return a path from the first point to the last, which bends at each point and passes midway between them. */
function curve(points: Point[]): string {
  const bends = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (!next) return `L${x},${y}`;
    const middle = `${(x + next.x) / 2},${(y + next.y) / 2}`;
    return index === 0 ? `M${x},${y}L${middle}` : `Q${x},${y} ${middle}`;
  });
  return bends.join("");
}

/** Return a part's name, or its path if another part has the same name. */
export function labelOf({ node }: Part, { parts, root }: Architecture): string {
  const isShared = parts.some((other) => other.node.name === node.name && other.node.id !== node.id);
  const label = isShared ? partName(node, root.id) : node.name + (isFolder(node) ? "/" : "");
  return label.length > LONGEST_LABEL ? `${label.slice(0, 10)}…${label.slice(11 - LONGEST_LABEL)}` : label;
}

function layOutTowards(rankdir: "TB" | "LR", architecture: Architecture) {
  const { parts, links } = architecture;
  const linked = parts.filter(({ node: { id } }) => links.some(({ from, to }) => from === id || to === id));
  const heaviest = links.filter(isProblem).slice(0, MAX_PROBLEM_LINKS);
  const drawn = links.filter((link) => heaviest.includes(link) || !(link.implied || pointsUp(link)));
  // Ids come from the repository and could be any text, so the layout names each part by its index.
  const name = (id: string) => `p${linked.findIndex(({ node }) => node.id === id)}`;
  const ends = (link: PartLink) =>
    pointsUp(link) ? { v: name(link.to), w: name(link.from) } : { v: name(link.from), w: name(link.to) };
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir, ...GAPS[rankdir], edgesep: 12, marginx: 16, marginy: 12 });
  const ruler = document.createElement("canvas").getContext("2d");
  const { fontFamily, fontSize } = getComputedStyle(document.body);
  if (ruler) ruler.font = `600 ${fontSize} ${fontFamily}`;
  for (const part of linked) {
    const width =
      (ruler?.measureText(labelOf(part, architecture)).width ?? 0) +
      BOX.padding +
      (isFolder(part.node) ? BOX.toggle : 0);
    graph.setNode(name(part.node.id), { width, height: BOX.height });
  }
  for (const [index, link] of drawn.entries()) graph.setEdge({ ...ends(link), name: `l${index}` }, {});
  layout(graph);
  return {
    width: linked.length > 0 ? (graph.graph().width ?? 0) : 0,
    height: linked.length > 0 ? (graph.graph().height ?? 0) : 0,
    boxes: linked.map((part) => ({ part, ...graph.node(name(part.node.id)) })),
    apart: parts.filter((part) => !linked.includes(part)),
    arrows: drawn.map((link, index) => {
      const points: Point[] = graph.edge({ ...ends(link), name: `l${index}` }).points;
      return { link, path: curve(pointsUp(link) ? points.toReversed() : points) };
    }),
  };
}

/** Lay out the graph from top to bottom, or from left to right if a few layers of many parts would be far too wide. */
function layOutToFit(architecture: Architecture) {
  const down = layOutTowards("TB", architecture);
  const across = down.width > 1.25 * ROOM && layOutTowards("LR", architecture);
  return across && across.width < down.width ? across : down;
}

const layouts = new WeakMap<Architecture, ReturnType<typeof layOutToFit>>();

/**
 * Return the graph's layout. It takes longer to compute than the answer, so it is cached for as long as the answer is.
 */
export function layOut(architecture: Architecture) {
  const laidOut = layouts.get(architecture) ?? layOutToFit(architecture);
  layouts.set(architecture, laidOut);
  return laidOut;
}
