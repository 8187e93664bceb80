/** The way between the scene's units and CSS pixels. */
import type { Frame } from "../components/use-size";
import type { Point, Scene } from "./scene";

/** The point of the scene in the middle of the frame, and the pixels to one unit. */
export interface Camera extends Point {
  scale: number;
}

const MARGIN = 28;
const [LEAST_SCALE, MOST_FITTED_SCALE, MOST_SCALE] = [0.02, 3, 12];

const bounded = (scale: number, most = MOST_SCALE) => Math.max(LEAST_SCALE, Math.min(most, scale));

export function toPixels({ x, y }: Point, camera: Camera, { width, height }: Frame): Point {
  return { x: (x - camera.x) * camera.scale + width / 2, y: (y - camera.y) * camera.scale + height / 2 };
}

export function fitted({ dots, circles }: Scene, { width, height }: Frame): Camera {
  const extent = (axis: "x" | "y") => {
    const ends = [...dots, ...circles].flatMap((each) => [each[axis] - each.radius, each[axis] + each.radius]);
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    return { middle: (low + high) / 2, length: high - low };
  };
  const [across, down] = [extent("x"), extent("y")];
  const scale = Math.min((width - 2 * MARGIN) / across.length, (height - 2 * MARGIN) / down.length);
  return { x: across.middle, y: down.middle, scale: bounded(scale, MOST_FITTED_SCALE) };
}

/** Zooms by `factor`, and brings what lay under the pixel `from` to `to`. Both count from the frame's middle. */
export function moved(camera: Camera, from: Point, to: Point, factor = 1): Camera {
  const scale = bounded(camera.scale * factor);
  return {
    x: camera.x + from.x / camera.scale - to.x / scale,
    y: camera.y + from.y / camera.scale - to.y / scale,
    scale,
  };
}

export const formatCamera = ({ x, y, scale }: Camera) => `${x.toFixed(1)}_${y.toFixed(1)}_${scale.toPrecision(4)}`;

export function parseCamera(text = ""): Camera | undefined {
  const [x = Number.NaN, y = Number.NaN, scale = Number.NaN] = text.split("_").map(Number);
  return Number.isFinite(x + y + scale) ? { x, y, scale: bounded(scale) } : undefined;
}
