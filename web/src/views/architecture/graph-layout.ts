import { graphlib, layout } from "@dagrejs/dagre";
import { curveBasis, line } from "d3-shape";
import { isFolder, partName } from "../../components/parts";
import type { Architecture, Part, PartLink } from "../../model";
import { isTrouble } from "./choices";

/** In CSS pixels. */
const BOX = { height: 30, padding: 22, toggle: 26 };
const GAPS = { TB: { nodesep: 18, ranksep: 32 }, LR: { nodesep: 8, ranksep: 96 } };
const LONGEST_LABEL = 28;
/** About the room that a wide screen gives the graph. */
const ROOM = 900;
export const MOST_TROUBLE = 8;

type Point = { x: number; y: number };

const curve = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

/** A part's own name, or its path where two share one. */
export function labelOf({ node }: Part, { parts, root }: Architecture): string {
  const isShared = parts.some((other) => other.node.name === node.name && other.node.id !== node.id);
  const label = isShared ? partName(node, root.id) : node.name + (isFolder(node) ? "/" : "");
  return label.length > LONGEST_LABEL ? `${label.slice(0, 10)}…${label.slice(11 - LONGEST_LABEL)}` : label;
}

function layOutTowards(rankdir: "TB" | "LR", architecture: Architecture) {
  const { parts, links } = architecture;
  const linked = parts.filter(({ node: { id } }) => links.some(({ from, to }) => from === id || to === id));
  const heaviest = links.filter(isTrouble).slice(0, MOST_TROUBLE);
  const drawn = links.filter((link) => heaviest.includes(link) || !(link.implied || link.upward));
  // Ids are users' text, so the layout knows a part by its place.
  const name = (id: string) => `p${linked.findIndex(({ node }) => node.id === id)}`;
  const ends = ({ from, to, upward }: PartLink) => ({ v: name(upward ? to : from), w: name(upward ? from : to) });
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
  for (const [place, link] of drawn.entries()) graph.setEdge({ ...ends(link), name: `l${place}` }, {});
  layout(graph);
  return {
    width: linked.length > 0 ? (graph.graph().width ?? 0) : 0,
    height: linked.length > 0 ? (graph.graph().height ?? 0) : 0,
    boxes: linked.map((part) => ({ part, ...graph.node(name(part.node.id)) })),
    apart: parts.filter((part) => !linked.includes(part)),
    arrows: drawn.map((link, place) => {
      const points: Point[] = graph.edge({ ...ends(link), name: `l${place}` }).points;
      return { link, path: curve(link.upward ? points.toReversed() : points) ?? "" };
    }),
  };
}

/** From the top down. A few layers of many parts are far too wide for that, and go from left to right. */
function layOutToFit(architecture: Architecture) {
  const down = layOutTowards("TB", architecture);
  const across = down.width > 1.5 * ROOM && layOutTowards("LR", architecture);
  return across && across.width <= ROOM ? across : down;
}

const layouts = new WeakMap<Architecture, ReturnType<typeof layOutToFit>>();

/** It takes longer than the answer did, so it is kept as long as that is. */
export function layOut(architecture: Architecture) {
  const laidOut = layouts.get(architecture) ?? layOutToFit(architecture);
  layouts.set(architecture, laidOut);
  return laidOut;
}
