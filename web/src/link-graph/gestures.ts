/** Wheel, drag, pinch and arrow keys, as moves of a camera. Points are CSS pixels from the element's middle. */
import type { Point } from "./scene";

export const MIDDLE: Point = { x: 0, y: 0 };

const TAP_SLACK = 5;
const STEP = 80;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: STEP, y: 0 },
  ArrowRight: { x: -STEP, y: 0 },
  ArrowUp: { x: 0, y: STEP },
  ArrowDown: { x: 0, y: -STEP },
};

interface Handlers {
  move(from: Point, to: Point, factor?: number): void;
  point(at?: Point): void;
  tap(at: Point): void;
}

const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a: Point, b: Point) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** Gives back the function that stops it. */
export function followGestures(element: HTMLElement, handlers: Handlers): () => void {
  const listening = new AbortController();
  const pressed = new Map<number, Point>();
  let travelled = 0;
  function on<Name extends keyof HTMLElementEventMap>(name: Name, handle: (event: HTMLElementEventMap[Name]) => void) {
    element.addEventListener(name, handle, { signal: listening.signal, passive: false });
  }
  function placeOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }
  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    travelled = pressed.size > 1 ? Number.POSITIVE_INFINITY : 0;
  });
  on("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), placeOf(event)];
    if (!from) return handlers.point(to);
    const other = [...pressed.values()].find((point) => point !== from);
    pressed.set(event.pointerId, to);
    travelled += apart(from, to);
    if (other) handlers.move(between(from, other), between(to, other), apart(to, other) / (apart(from, other) || 1));
    else if (travelled > TAP_SLACK) handlers.move(from, to);
  });
  on("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travelled <= TAP_SLACK) handlers.tap(placeOf(event));
  });
  on("pointercancel", (event) => pressed.delete(event.pointerId));
  on("pointerleave", () => handlers.point());
  on("wheel", (event) => {
    event.preventDefault();
    // A pinch on a trackpad comes as small turns with Ctrl, and some mice count in lines.
    const turn = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    handlers.move(placeOf(event), placeOf(event), 2 ** Math.max(-0.5, Math.min(0.5, -turn / 350)));
  });
  on("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    handlers.move(MIDDLE, step);
  });
  return () => listening.abort();
}
