/** Draws a scene on canvases, in CSS pixels. */
import type { Frame } from "../components/use-size";
import { type Camera, toPixels } from "./camera";
import { type Dot, groupBy, type Point, type Scene, SPACING } from "./scene";

const HUES = 10;
const FONT_SIZE = 12;
const LONGEST_LABEL = 32;
const [MIN_LABELS, MAX_LABELS] = [10, 80];
const MAX_LABELS_TRIED = 400;
const PIXELS_FOR_A_LABEL = 9000;
const FADED = 0.18;

export const communityColour = (community?: number) =>
  community === undefined ? "--muted" : `--community-${community % HUES}`;

export interface Surface {
  context: CanvasRenderingContext2D;
  camera: Camera;
  frame: Frame;
  /** Return the value of a CSS variable. */
  token: (name: string) => string;
}

/** Return a dot's radius on screen. Dots grow more slowly than the zoom, which leaves room for labels. */
export const radiusInPixels = ({ radius }: Dot, { k: scale }: Camera) =>
  Math.max(1, radius * (scale < 1 ? scale ** 0.85 : scale ** 0.4));

export function clear({ context, frame }: Surface): void {
  const { canvas } = context;
  const [width, height] = [Math.round(frame.width * devicePixelRatio), Math.round(frame.height * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, frame.width, frame.height);
}

function isVisible({ x, y }: Point, { width, height }: Frame, reach = 0): boolean {
  return x >= -reach && y >= -reach && x <= width + reach && y <= height + reach;
}

function stroke({ context, camera }: Surface, links: Scene["links"]): void {
  context.beginPath();
  for (const [source, target] of links) {
    const [from, to] = [toPixels(source, camera), toPixels(target, camera)];
    context.moveTo(from.x, from.y);
    context.lineTo(to.x, to.y);
  }
  context.stroke();
}

/** Return the links with at least one visible end. A line that only crosses the frame tells the reader nothing. */
export function visibleLinks({ camera, frame }: Surface, { links }: Scene): Scene["links"] {
  return links.filter((ends) => ends.some((dot) => isVisible(toPixels(dot, camera), frame)));
}

/**
 * Draw one batch out of `total` links. The more links there are, the fainter each is. Those between communities are the
 * faintest.
 */
export function paintLinks(surface: Surface, links: Scene["links"], total: number): void {
  const { context, token } = surface;
  const strength = Math.max(0.07, Math.min(0.55, 10 / Math.sqrt(total)));
  const inside = ([{ node: a }, { node: b }]: [Dot, Dot]) => (a.community === b.community ? a.community : undefined);
  // A line that is wider than one device pixel takes many times as long to draw.
  context.lineWidth = 1 / devicePixelRatio;
  for (const [community, own] of groupBy(links, inside)) {
    context.strokeStyle = token(communityColour(community));
    context.globalAlpha = Math.min(1, strength * devicePixelRatio * (community === undefined ? 0.35 : 1));
    stroke(surface, own);
  }
}

function paintDots({ context, camera, token }: Surface, dots: Dot[], alpha: number): void {
  context.globalAlpha = alpha;
  for (const [colour, own] of groupBy(dots, (dot) => communityColour(dot.node.community))) {
    context.fillStyle = token(colour);
    for (const dot of own) {
      const [{ x, y }, radius] = [toPixels(dot, camera), radiusInPixels(dot, camera)];
      // At this size a square looks like a disc, and is much faster to draw.
      if (radius < 2.2) context.fillRect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
      else context.fill(disc(x, y, radius));
    }
  }
}

function disc(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

function paintFocus(surface: Surface, dot: Dot): void {
  const { context, camera, token } = surface;
  const { x, y } = toPixels(dot, camera);
  const spokes = (others: Dot[]) => others.map((other): [Dot, Dot] => [dot, other]);
  const isBusy = dot.targets.length + dot.sources.length > 150;
  Object.assign(context, { strokeStyle: token("--ink"), globalAlpha: isBusy ? 0.15 : 0.45 });
  context.lineWidth = 1 / devicePixelRatio;
  stroke(surface, spokes(dot.targets));
  context.setLineDash(isBusy ? [] : [3, 4]);
  stroke(surface, spokes(dot.sources.filter((source) => !dot.targets.includes(source))));
  context.setLineDash([]);
  Object.assign(context, { globalAlpha: 1, lineWidth: 2 });
  context.stroke(disc(x, y, radiusInPixels(dot, camera) + 3));
}

/** Return a function that draws a label at the first free one of its positions, and returns whether it found one. */
function labeller({ context, frame, token }: Surface, taken: (Point & { half: number })[]) {
  Object.assign(context, { globalAlpha: 1, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(context, { lineWidth: 3.5, strokeStyle: token("--surface") });
  return (text: string, positions: (half: number) => Point[]): boolean => {
    const half = context.measureText(text).width / 2 + 4;
    const position = positions(half).find(
      ({ x, y }) =>
        isVisible({ x: x - half, y: y - FONT_SIZE / 2 }, frame) &&
        isVisible({ x: x + half, y: y + FONT_SIZE / 2 }, frame) &&
        taken.every((box) => Math.abs(box.x - x) > box.half + half || Math.abs(box.y - y) > FONT_SIZE + 4),
    );
    if (!position) return false;
    taken.push({ ...position, half });
    context.strokeText(text, position.x, position.y);
    context.fillText(text, position.x, position.y);
    return true;
  };
}

function shortened(title: string): string {
  const letters = [...title];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : title;
}

/** Draw the outlines, dots and labels. Dots that are not linked with `focus` fade, unless `keepAll` is set. */
export function paintDocuments(surface: Surface, scene: Scene, focus: Dot | undefined, keepAll: boolean): void {
  const { context, camera, frame, token } = surface;
  const circles = scene.circles
    .map((circle) => ({ ...circle, ...toPixels(circle, camera), radius: circle.radius * camera.k }))
    .filter((circle) => circle.radius > 10 && isVisible(circle, frame, circle.radius));
  Object.assign(context, { globalAlpha: 0.35, lineWidth: 1 / devicePixelRatio });
  for (const { x, y, radius, community } of circles) {
    context.strokeStyle = token(communityColour(community));
    context.stroke(disc(x, y, radius));
  }
  const visible = scene.dots.filter((dot) => isVisible(toPixels(dot, camera), frame, 20));
  const near = focus && !keepAll && new Set([focus, ...focus.targets, ...focus.sources]);
  const lit = near ? visible.filter((dot) => near.has(dot)) : visible;
  if (near) paintDots(surface, visible, FADED);
  if (focus) paintFocus(surface, focus);
  paintDots(surface, lit, 1);

  const write = labeller(surface, focus ? [{ ...toPixels(focus, camera), half: radiusInPixels(focus, camera) }] : []);
  function name(dot: Dot): boolean {
    const [{ x, y }, radius] = [toPixels(dot, camera), radiusInPixels(dot, camera)];
    const side = x < frame.width / 2 ? -1 : 1;
    const beside = (half: number) => [side, -side].map((way) => ({ x: x + way * (radius + half), y }));
    const stacked = [1, -1].map((way) => ({ x, y: y + way * (radius + FONT_SIZE * (dot === focus ? 1.3 : 0.7)) }));
    const isOnARing = keepAll && dot !== focus;
    return write(shortened(dot.node.title), (half) => (isOnARing ? [...beside(half), ...stacked] : stacked));
  }
  Object.assign(context, { font: `650 ${FONT_SIZE}px ${token("--font")}`, fillStyle: token("--ink") });
  if (focus) name(focus);
  for (const { x, y, radius, label, community } of circles) {
    context.fillStyle = token(communityColour(community));
    write(label, () => [{ x, y: y - radius - 8 }]);
  }
  Object.assign(context, { font: `450 ${FONT_SIZE}px ${token("--font")}`, fillStyle: token("--ink") });
  const room = frame.width * frame.height;
  const covered = near || keepAll ? room : Math.min(room, lit.length * (SPACING * camera.k) ** 2);
  let left = Math.min(MAX_LABELS, MIN_LABELS + covered / PIXELS_FOR_A_LABEL);
  for (const dot of lit.slice(0, MAX_LABELS_TRIED)) if (left > 0 && dot !== focus && name(dot)) left--;
}
