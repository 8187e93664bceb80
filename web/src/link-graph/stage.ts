/**
 * Keeps two canvases up to date. Documents are painted in every frame. Links cost too much for that in a large scene:
 * their canvas slides and stretches with the camera, and is painted again when that rests, a batch in each frame.
 */
import type { Frame } from "../components/use-size";
import { type Camera, toPixels } from "./camera";
import { clear, linksInSight, paintDocuments, paintLinks, radiusInPixels, type Sheet } from "./paint";
import type { Dot, Point, Scene } from "./scene";

const LINKS_IN_A_FRAME = 1200;
const REST_MS = 150;
const NEAR_ENOUGH = 8;

export interface Picture {
  scene: Scene;
  camera: Camera;
  frame: Frame;
  focus?: Dot;
  /** The focus is the middle of the scene, so nothing fades around it. */
  isCentre: boolean;
}

export class Stage {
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

  /** At once and in full, with the page's present colours. */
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

  /** `at` counts from the frame's middle. */
  dotAt(at: Point): Dot | undefined {
    const { scene, camera } = this.picture;
    let [nearest, least]: [Dot | undefined, number] = [undefined, NEAR_ENOUGH];
    for (const dot of scene.dots) {
      const { x, y } = toPixels(dot, camera, { width: 0, height: 0 });
      const gap = Math.hypot(x - at.x, y - at.y) - radiusInPixels(dot, camera);
      if (gap < least) [nearest, least] = [dot, gap];
    }
    return nearest;
  }

  private sheet(context: CanvasRenderingContext2D): Sheet {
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
      const sheet = this.sheet(this.documents);
      clear(sheet);
      paintDocuments(sheet, scene, focus, isCentre);
      this.links.canvas.style.opacity = !focus ? "1" : isCentre ? "0.4" : "0.25";
      this.documentsDue = false;
    }
    this.request = this.advanceLinks(batch) ? 0 : requestAnimationFrame(() => this.paint());
  }

  /** True once they are all there. */
  private advanceLinks(batch: number): boolean {
    const { scene, camera, frame } = this.picture;
    const [sheet, { style }] = [this.sheet(this.links), this.links.canvas];
    const kept = this.painted?.scene === scene && this.painted.frame === frame ? this.painted : undefined;
    const isMoving = performance.now() - this.movedAt < REST_MS;
    if (kept && kept.camera !== camera && isMoving && scene.links.length > batch) {
      const { x, y } = toPixels(kept.camera, camera, { width: 0, height: 0 });
      style.transform = `translate(${x}px, ${y}px) scale(${camera.scale / kept.camera.scale})`;
      return false;
    }
    if (!this.painted || kept?.camera !== camera) {
      const waiting = linksInSight(sheet, scene);
      this.painted = { ...this.picture, waiting, total: waiting.length };
      style.transform = "";
      clear(sheet);
    }
    paintLinks(sheet, this.painted.waiting.splice(0, batch), this.painted.total);
    return this.painted.waiting.length === 0;
  }
}
