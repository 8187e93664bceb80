/** Creates the graph's camera, and converts it to and from the `at` parameter of the URL. */
import { type ZoomTransform, zoomIdentity } from "d3-zoom";
import type { Frame } from "../components/use-size";
import type { Point, Scene } from "./scene";

/** The transform from scene units to CSS pixels, counted from the frame's top left corner. */
export type Camera = ZoomTransform;

export const [MIN_SCALE, MAX_SCALE] = [0.02, 12];
const MAX_FITTED_SCALE = 3;
const MARGIN = 28;

export function toPixels({ x, y }: Point, camera: Camera): Point {
  return { x: camera.applyX(x), y: camera.applyY(y) };
}

function centredOn({ x, y }: Point, scale: number, { width, height }: Frame): Camera {
  const clamped = Math.max(MIN_SCALE, Math.min(MAX_SCALE, scale));
  return zoomIdentity
    .translate(width / 2, height / 2)
    .scale(clamped)
    .translate(-x, -y);
}

/** Return the camera that shows the whole scene. */
export function fitCamera({ dots, circles }: Scene, frame: Frame): Camera {
  const extent = (axis: "x" | "y") => {
    const ends = [...dots, ...circles].flatMap((each) => [each[axis] - each.radius, each[axis] + each.radius]);
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    return { middle: (low + high) / 2, length: high - low };
  };
  const [across, down] = [extent("x"), extent("y")];
  const scale = Math.min((frame.width - 2 * MARGIN) / across.length, (frame.height - 2 * MARGIN) / down.length);
  return centredOn({ x: across.middle, y: down.middle }, Math.min(scale, MAX_FITTED_SCALE), frame);
}

/** Format a camera as `x_y_scale`. The point is the one at the frame's centre, so a link suits any window size. */
export function formatCamera(camera: Camera, { width, height }: Frame): string {
  const [x, y] = camera.invert([width / 2, height / 2]);
  return `${x.toFixed(1)}_${y.toFixed(1)}_${camera.k.toPrecision(4)}`;
}

/** Parse the output of `formatCamera`. Return undefined for any other text. */
export function parseCamera(text: string | undefined, frame: Frame): Camera | undefined {
  const [x = Number.NaN, y = Number.NaN, scale = Number.NaN] = text?.split("_").map(Number) ?? [];
  return Number.isFinite(x + y + scale) ? centredOn({ x, y }, scale, frame) : undefined;
}
