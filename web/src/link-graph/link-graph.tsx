import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Tooltip } from "../components/tooltip";
import { useSize } from "../components/use-size";
import { count, formatNumber } from "../format";
import type { DocumentNode, Subgraph } from "../model";
import { useReport } from "../state/report";
import { replaceParams } from "../state/route";
import { type Camera, fitCamera, formatCamera, parseCamera, toPixels } from "./camera";
import { attachGestures, type Gestures } from "./gestures";
import { radiusInPixels } from "./paint";
import { type Picture, Renderer } from "./renderer";
import type { Dot, Scene } from "./scene";

const ZOOM_STEP = 1.6;
const URL_DELAY_MS = 250;

interface Props {
  graph: Subgraph;
  arrange: (graph: Subgraph) => Scene;
  /** The path of the highlighted document. */
  chosen?: string;
  /** Whether the highlighted document is the centre of the scene. */
  centred?: boolean;
  onChoose: (node?: DocumentNode) => void;
}

function About({ dot, picture: { camera, frame } }: { dot: Dot; picture: Picture }) {
  const { title, inDegree, outDegree, community } = dot.node;
  const [{ x, y }, radius] = [toPixels(dot, camera), radiusInPixels(dot, camera) + 16];
  const facts: [string, string][] = [
    ["Links to", count(outDegree, "document")],
    ["Linked from", count(inDegree, "document")],
    ["Community", community === undefined ? "none" : `#${community + 1}`],
  ];
  const anchor = { left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius };
  return <Tooltip title={title} facts={facts} anchor={anchor} frame={frame} />;
}

/** Render a graph of documents that the reader can pan and zoom. The camera is kept in the URL as `at`. */
export function LinkGraph({ graph, arrange, chosen, centred = false, onChoose }: Props) {
  const { at } = useReport().params;
  const { ref, width, height } = useSize();
  const frame = useMemo(() => ({ width, height }), [width, height]);
  const scene = useMemo(() => arrange(graph), [graph, arrange]);
  const [pointed, setPointed] = useState<Dot>();
  const [renderer, timer, choose] = [useRef<Renderer>(undefined), useRef<number>(undefined), useRef(onChoose)];
  choose.current = onChoose;
  const gestures = useRef<Gestures>(undefined);

  /** Show a camera at once, and write `inUrl` to the URL when the camera has come to rest. */
  function show(camera: Camera, inUrl?: string) {
    renderer.current?.show({ camera });
    setPointed(undefined);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => replaceParams({ at: inUrl }), URL_DELAY_MS);
  }
  function fit() {
    const camera = fitCamera(scene, frame);
    gestures.current?.reset(camera);
    show(camera);
  }

  useLayoutEffect(() => {
    const [links, documents] = [...(ref.current?.querySelectorAll("canvas") ?? [])].map((c) => c.getContext("2d"));
    if (!links || !documents) return;
    const own = new Renderer(links, documents, { scene, frame, camera: fitCamera(scene, frame), isCentre: false });
    renderer.current = own;
    gestures.current = attachGestures(documents.canvas, {
      onMove: (camera) => show(camera, formatCamera(camera, own.picture.frame)),
      onHover: (point) => setPointed(point && own.dotAt(point)),
      onClick(point) {
        // A slight drag during the click must not put its camera into the URL that the click leads to.
        clearTimeout(timer.current);
        choose.current(own.dotAt(point)?.node);
      },
    });
    const listening = new AbortController();
    for (const media of ["(prefers-color-scheme: dark)", "print"])
      matchMedia(media).addEventListener("change", () => own.repaint(), { signal: listening.signal });
    return () => {
      gestures.current?.detach();
      listening.abort();
      own.stop();
      clearTimeout(timer.current);
    };
  }, []);

  useLayoutEffect(() => {
    const now = renderer.current?.picture;
    if (now?.scene === scene && now.frame === frame && at === formatCamera(now.camera, frame)) return;
    clearTimeout(timer.current);
    setPointed(undefined);
    const camera = parseCamera(at, frame) ?? fitCamera(scene, frame);
    gestures.current?.reset(camera);
    renderer.current?.show({ scene, frame, camera });
  }, [scene, frame, at]);

  useLayoutEffect(() => {
    const marked = scene.dots.find((dot) => dot.node.path === chosen);
    const focus = pointed ?? marked;
    renderer.current?.show({ focus, isCentre: centred && focus === marked });
  }, [scene, chosen, centred, pointed]);

  const buttons: [sign: string, label: string, keys: string, press: () => void][] = [
    ["+", "Zoom in", "+ =", () => gestures.current?.zoomBy(ZOOM_STEP)],
    ["−", "Zoom out", "-", () => gestures.current?.zoomBy(1 / ZOOM_STEP)],
    ["Fit", "Fit the whole graph", "0", fit],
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
      {pointed && renderer.current && <About dot={pointed} picture={renderer.current.picture} />}
    </div>
  );
}
