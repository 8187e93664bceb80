/**
 * Keeps the graph's two canvases up to date. The documents are redrawn on every frame. In a large scene the links are
 * too slow for that, so their canvas follows the camera by a CSS transform. When the camera rests, they are redrawn in
 * batches, one batch on each frame.
 */
import type { Frame } from "../components/use-size";
import { type Camera, toPixels } from "./camera";
import { clear, paintDocuments, paintLinks, radiusInPixels, type Surface, visibleLinks } from "./paint";
import type { Dot, Point, Scene } from "./scene";

const LINKS_IN_A_FRAME = 1200;
const REST_MS = 150;
const HIT_DISTANCE = 8;

export interface Picture {
  scene: Scene;
  camera: Camera;
  frame: Frame;
  focus?: Dot;
  /** Whether the focus is the centre of the scene, in which case the other dots do not fade. */
  isCentre: boolean;
}

export class Renderer {
  private request = 0;
  private movedAt = 0;
  private documentsDue = false;
  private painted?: Picture & { waiting: Scene["links"]; total: number };
  private readonly tokens = new Map<string, string>();

  constructor(
    private readonly links: CanvasRenderingContext2D,
    private readonly documents: CanvasRenderingContext2D,
    public picture: Picture,
  ) {}

  show(changes: Partial<Picture>): void {
    if (changes.camera) this.movedAt = performance.now();
    this.picture = { ...this.picture, ...changes };
    this.documentsDue = true;
    this.request ||= requestAnimationFrame(() => this.paint());
  }

  /** Redraw everything at once, with the page's current colours. */
  repaint(): void {
    this.stop();
    this.tokens.clear();
    this.painted = undefined;
    this.documentsDue = true;
    this.paint(Number.POSITIVE_INFINITY);
  }

  stop(): void {
    cancelAnimationFrame(this.request);
  }

  /** Return the nearest dot to a point, if one is close. The point is in CSS pixels from the top left corner. */
  dotAt(at: Point): Dot | undefined {
    const { scene, camera } = this.picture;
    let [nearest, least]: [Dot | undefined, number] = [undefined, HIT_DISTANCE];
    for (const dot of scene.dots) {
      const { x, y } = toPixels(dot, camera);
      const gap = Math.hypot(x - at.x, y - at.y) - radiusInPixels(dot, camera);
      if (gap < least) [nearest, least] = [dot, gap];
    }
    return nearest;
  }

  private surface(context: CanvasRenderingContext2D): Surface {
    const token = (name: string) => {
      const value = this.tokens.get(name) ?? getComputedStyle(context.canvas).getPropertyValue(name);
      this.tokens.set(name, value);
      return value;
    };
    return { ...this.picture, context, token };
  }

  private paint(batch = LINKS_IN_A_FRAME): void {
    const { scene, focus, isCentre } = this.picture;
    if (this.documentsDue) {
      const surface = this.surface(this.documents);
      clear(surface);
      paintDocuments(surface, scene, focus, isCentre);
      this.links.canvas.style.opacity = !focus ? "1" : isCentre ? "0.4" : "0.25";
      this.documentsDue = false;
    }
    this.request = this.advanceLinks(batch) ? 0 : requestAnimationFrame(() => this.paint());
  }

  /** Move the links' canvas or draw the next batch of links. Return true once all links are drawn. */
  private advanceLinks(batch: number): boolean {
    const { scene, camera, frame } = this.picture;
    const [surface, { style }] = [this.surface(this.links), this.links.canvas];
    const kept = this.painted?.scene === scene && this.painted.frame === frame ? this.painted : undefined;
    const isMoving = performance.now() - this.movedAt < REST_MS;
    if (kept && kept.camera !== camera && isMoving && scene.links.length > batch) {
      const scale = camera.k / kept.camera.k;
      const [x, y] = [camera.x - scale * kept.camera.x, camera.y - scale * kept.camera.y];
      style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
      return false;
    }
    if (!this.painted || kept?.camera !== camera) {
      const waiting = visibleLinks(surface, scene);
      this.painted = { ...this.picture, waiting, total: waiting.length };
      style.transform = "";
      clear(surface);
    }
    paintLinks(surface, this.painted.waiting.splice(0, batch), this.painted.total);
    return this.painted.waiting.length === 0;
  }
}
