/** Connects the graph to its input. d3-zoom handles dragging, the wheel and pinching, and arrow keys are added here. */
import { pointer, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomTransform } from "d3-zoom";
import { type Camera, MAX_SCALE, MIN_SCALE } from "./camera";
import type { Point } from "./scene";

// Both lengths are in CSS pixels.
const CLICK_DISTANCE = 5;
const ARROW_STEP = 80;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: ARROW_STEP, y: 0 },
  ArrowRight: { x: -ARROW_STEP, y: 0 },
  ArrowUp: { x: 0, y: ARROW_STEP },
  ArrowDown: { x: 0, y: -ARROW_STEP },
};

/** Points are in CSS pixels from the element's top left corner. */
interface Handlers {
  onMove(camera: Camera): void;
  /** Called with no point when the pointer leaves. */
  onHover(at?: Point): void;
  onClick(at: Point): void;
}

export interface Gestures {
  /** Set the camera that the next gesture starts from, without calling `onMove`. */
  reset(camera: Camera): void;
  zoomBy(factor: number): void;
  detach(): void;
}

/** Return a wheel event's zoom as a power of 2. It is capped, because Ctrl with a mouse wheel would jump too far. */
function wheelDelta({ deltaY, deltaMode, ctrlKey }: WheelEvent): number {
  // A trackpad reports a pinch as small deltas with Ctrl held, and some mice count in lines.
  const pixels = deltaY * (deltaMode ? 30 : ctrlKey ? 5 : 1);
  return Math.max(-0.5, Math.min(0.5, -pixels / 350));
}

export function attachGestures(element: HTMLElement, { onMove, onHover, onClick }: Handlers): Gestures {
  const onZoom = ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => onMove(transform);
  const behaviour = zoom<HTMLElement, unknown>()
    .scaleExtent([MIN_SCALE, MAX_SCALE])
    .clickDistance(CLICK_DISTANCE)
    .wheelDelta(wheelDelta)
    .touchable(true)
    .on("zoom", onZoom);
  const selection = select(element);

  function pointOf(event: Event): Point {
    const [x, y] = pointer(event, element);
    return { x, y };
  }

  function panByKey(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { k } = zoomTransform(element);
    behaviour.translateBy(selection, step.x / k, step.y / k);
  }

  selection
    .call(behaviour)
    .on("dblclick.zoom", null)
    // At the limits of the zoom, d3-zoom would let the wheel scroll the page.
    .on("wheel.graph", (event: WheelEvent) => event.preventDefault(), { passive: false })
    .on("pointermove.graph", (event: PointerEvent) => event.buttons || onHover(pointOf(event)))
    .on("pointerleave.graph", () => onHover())
    .on("click.graph", (event: MouseEvent) => onClick(pointOf(event)))
    .on("keydown.graph", panByKey);

  return {
    reset(camera) {
      behaviour.on("zoom", null).transform(selection, camera);
      behaviour.on("zoom", onZoom);
    },
    zoomBy: (factor) => behaviour.scaleBy(selection, factor),
    detach() {
      behaviour.on("zoom", null);
      selection.on(".zoom .graph", null);
    },
  };
}
