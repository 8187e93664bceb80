/** Turns a subgraph of documents into shapes to draw. All lengths here are in scene units, not pixels. */
import type { DocumentNode, Subgraph } from "../model";

export interface Point {
  x: number;
  y: number;
}

export interface Dot extends Point {
  node: DocumentNode;
  radius: number;
  /** The documents that this one links to. `sources` are the documents that link to it. */
  targets: Dot[];
  sources: Dot[];
}

/** The outline of a community, or a ring that marks a distance from the centre. */
interface Circle extends Point {
  radius: number;
  label: string;
  community?: number;
}

export interface Scene {
  /** The dots from the most important to the least, which is the order in which they get a label. */
  dots: Dot[];
  links: [source: Dot, target: Dot][];
  circles: Circle[];
}

/** The approximate distance between neighbours in the core's layout. */
export const SPACING = 20;
const RING_GAP = 5 * SPACING;

const rank = ({ virtual, pagerank = 0 }: DocumentNode) => (virtual ? 1 : pagerank);

function connect({ nodes, edges }: Subgraph): Omit<Scene, "circles"> {
  const dots = nodes
    .toSorted((a, b) => rank(b) - rank(a))
    .map((node): Dot => {
      const radius = Math.min(0.45 * SPACING, 2.2 + 0.8 * Math.sqrt(node.inDegree));
      return { node, x: node.x ?? 0, y: node.y ?? 0, radius, targets: [], sources: [] };
    });
  const byId = new Map(dots.map((dot) => [dot.node.id, dot]));
  const links: Scene["links"] = [];
  for (const edge of edges) {
    const [source, target] = [byId.get(edge.source), byId.get(edge.target)];
    if (!source || !target) continue;
    source.targets.push(target);
    target.sources.push(source);
    links.push([source, target]);
  }
  return { dots, links };
}

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Arrange documents at the coordinates from the core, and outline each community. Those with none are left out. */
export function byCommunity(graph: Subgraph): Scene {
  const { dots, links } = connect({ ...graph, nodes: graph.nodes.filter((node) => node.x !== undefined) });
  const circles = [...groupBy(dots, (dot) => dot.node.community)].map(([community, members]): Circle => {
    const middle = (values: number[]) => (Math.min(...values) + Math.max(...values)) / 2;
    const [x, y] = [middle(members.map((dot) => dot.x)), middle(members.map((dot) => dot.y))];
    const radius = Math.max(...members.map((dot) => Math.hypot(dot.x - x, dot.y - y))) + 0.6 * SPACING;
    return { x, y, radius, community, label: community === undefined ? "No links" : `#${community + 1}` };
  });
  return { dots, links, circles };
}

/**
 * Arrange documents in rings by their distance from the centre, keeping each community together. A crowded ring gets
 * several rows.
 */
export function byDistance(graph: Subgraph): Scene {
  const { dots, links } = connect(graph);
  const circles: Circle[] = [];
  let outer = 0;
  for (const [distance, ring] of [...groupBy(dots, (dot) => dot.node.distance ?? 0)].sort(([a], [b]) => a - b)) {
    const radius = distance && Math.max(outer + RING_GAP, 1.2 * SPACING * Math.sqrt(ring.length));
    const rows = Math.ceil((ring.length * 0.8 * SPACING) / (2 * Math.PI * (radius || SPACING)));
    ring.sort((a, b) => (a.node.community ?? 0) - (b.node.community ?? 0));
    ring.forEach((dot, index) => {
      const [angle, out] = [(2 * Math.PI * (index + 0.5)) / ring.length, radius + (index % rows) * 0.8 * SPACING];
      [dot.x, dot.y] = [out * Math.sin(angle), -out * Math.cos(angle)];
    });
    if (distance) circles.push({ x: 0, y: 0, radius, label: distance === 1 ? "1 link" : `${distance} links` });
    outer = radius + (rows - 1) * 0.8 * SPACING;
  }
  return { dots, links, circles };
}
