import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Tooltip } from "../components/tooltip";
import { useSize } from "../components/use-size";
import { count, formatNumber } from "../format";
import type { DocumentNode, Subgraph } from "../model";
import { useReport } from "../state/report";
import { amend } from "../state/route";
import { type Camera, fitted, formatCamera, moved, parseCamera, toPixels } from "./camera";
import { followGestures, MIDDLE } from "./gestures";
import { radiusInPixels } from "./paint";
import type { Dot, Point, Scene } from "./scene";
import { type Picture, Stage } from "./stage";

const ZOOM_STEP = 1.6;
const URL_DELAY_MS = 250;

interface Props {
  graph: Subgraph;
  arrange: (graph: Subgraph) => Scene;
  /** The path of the document that stands out. */
  chosen?: string;
  /** It is the middle of the scene. */
  centred?: boolean;
  onChoose: (node?: DocumentNode) => void;
}

function About({ dot, picture: { camera, frame } }: { dot: Dot; picture: Picture }) {
  const { title, inDegree, outDegree, community } = dot.node;
  const [{ x, y }, radius] = [toPixels(dot, camera, frame), radiusInPixels(dot, camera) + 16];
  const facts: [string, string][] = [
    ["Links to", count(outDegree, "document")],
    ["Linked from", count(inDegree, "document")],
    ["Community", community === undefined ? "none" : `#${community + 1}`],
  ];
  const anchor = { left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius };
  return <Tooltip title={title} facts={facts} anchor={anchor} frame={frame} />;
}

/** Documents and their links, to pan and zoom. The camera is kept in the URL, as `at`. */
export function LinkGraph({ graph, arrange, chosen, centred = false, onChoose }: Props) {
  const { at } = useReport().params;
  const { ref, width, height } = useSize();
  const frame = useMemo(() => ({ width, height }), [width, height]);
  const scene = useMemo(() => arrange(graph), [graph, arrange]);
  const [pointed, setPointed] = useState<Dot>();
  const [stage, timer, choose] = [useRef<Stage>(undefined), useRef<number>(undefined), useRef(onChoose)];
  choose.current = onChoose;

  function look(camera: Camera, inUrl?: string) {
    stage.current?.show({ camera });
    setPointed(undefined);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => amend({ at: inUrl }), URL_DELAY_MS);
  }
  function move(from: Point, to: Point, factor?: number) {
    const camera = stage.current && moved(stage.current.picture.camera, from, to, factor);
    if (camera) look(camera, formatCamera(camera));
  }

  useLayoutEffect(() => {
    const [links, documents] = [...(ref.current?.querySelectorAll("canvas") ?? [])].map((c) => c.getContext("2d"));
    if (!links || !documents) return;
    const own = new Stage(links, documents, { scene, frame, camera: fitted(scene, frame), isCentre: false });
    stage.current = own;
    const stopGestures = followGestures(documents.canvas, {
      move,
      point: (point) => setPointed(point && own.dotAt(point)),
      tap: (point) => choose.current(own.dotAt(point)?.node),
    });
    const listening = new AbortController();
    for (const media of ["(prefers-color-scheme: dark)", "print"])
      matchMedia(media).addEventListener("change", () => own.repaint(), { signal: listening.signal });
    return () => {
      for (const stop of [stopGestures, () => listening.abort(), () => own.stop()]) stop();
      clearTimeout(timer.current);
    };
  }, []);

  useLayoutEffect(() => {
    const now = stage.current?.picture;
    if (now?.scene === scene && now.frame === frame && at === formatCamera(now.camera)) return;
    clearTimeout(timer.current);
    setPointed(undefined);
    stage.current?.show({ scene, frame, camera: parseCamera(at) ?? fitted(scene, frame) });
  }, [scene, frame, at]);

  useLayoutEffect(() => {
    const marked = scene.dots.find((dot) => dot.node.path === chosen);
    const focus = pointed ?? marked;
    stage.current?.show({ focus, isCentre: centred && focus === marked });
  }, [scene, chosen, centred, pointed]);

  const buttons: [sign: string, label: string, keys: string, press: () => void][] = [
    ["+", "Zoom in", "+ =", () => move(MIDDLE, MIDDLE, ZOOM_STEP)],
    ["−", "Zoom out", "-", () => move(MIDDLE, MIDDLE, 1 / ZOOM_STEP)],
    ["Fit", "Fit the whole graph", "0", () => look(fitted(scene, frame))],
  ];
  const size = `${count(scene.dots.length, "document")} and ${formatNumber(scene.links.length)} links between them`;
  return (
    <div ref={ref} class="link-graph">
      <canvas />
      <canvas
        role="img"
        aria-label={`A graph of ${size}. Arrow keys move it. The Table tab lists the documents.`}
        tabIndex={0}
        style={{ cursor: pointed ? "pointer" : undefined }}
      />
      <div class="link-graph-buttons">
        {buttons.map(([sign, label, keys, press]) => (
          <button key={sign} type="button" class="button" aria-label={label} aria-keyshortcuts={keys} onClick={press}>
            {sign}
          </button>
        ))}
      </div>
      {pointed && stage.current && <About dot={pointed} picture={stage.current.picture} />}
    </div>
  );
}
