import { useLayoutEffect, useState } from "preact/hooks";
import { isFolder } from "../../components/parts";
import { useSize } from "../../components/use-size";
import { count } from "../../format";
import type { Architecture, Part, PartLink } from "../../model";
import { useReport } from "../../state/report";
import { isProblem, linkHref, partHref, toggleHref } from "./choices";
import { labelOf, layOut, MAX_PROBLEM_LINKS } from "./graph-layout";

/** The smallest scale at which the labels can still be read. A graph that needs less scrolls instead. */
const LEAST_SCALE = 0.65;

function Box({ part, architecture }: { part: Part; architecture: Architecture }) {
  const { node } = part;
  const isChosen = useReport().params.part === node.id;
  return (
    <>
      <a class="clip" href={partHref(isChosen ? undefined : node.id)} aria-current={isChosen} title={node.path}>
        {labelOf(part, architecture)}
      </a>
      {isFolder(node) && (
        <a class="graph-open" href={toggleHref(architecture, node.id)} aria-label={`Open ${node.path}`}>
          +
        </a>
      )}
    </>
  );
}

export function Graph({ architecture }: { architecture: Architecture }) {
  const { params } = useReport();
  const [pointedAt, setPointedAt] = useState<string>();
  const { width, height, boxes, apart, arrows } = layOut(architecture);
  const problems = architecture.links.filter(isProblem).length;
  const isShown = (id?: string) => architecture.parts.some(({ node }) => node.id === id);
  const focus = [pointedAt, params.part].find(isShown);
  const hasLink = isShown(params.from) && isShown(params.to);
  const { ref: frame, width: room } = useSize();
  const fit = room > 0 && width > room ? (room - 1) / width : 1;
  const [scale, scrolls] = [Math.max(LEAST_SCALE, fit), fit < LEAST_SCALE];
  useLayoutEffect(() => frame.current?.scrollTo((width * scale - room) / 2, 0), [width, scrolls]);
  const isLit = ({ from, to }: PartLink) =>
    focus ? from === focus || to === focus : !hasLink || (from === params.from && to === params.to);
  const lit = new Set(architecture.links.filter(isLit).flatMap(({ from, to }) => [from, to]));
  return (
    <>
      {scrolls && (
        <p class="hint graph-remark">↔ The graph is wider than this card. Scroll it sideways, or see the Matrix.</p>
      )}
      <div class="graph" ref={frame} data-scrolls={scrolls}>
        <div class="graph-canvas" style={{ width: `${width}px`, height: `${height}px`, zoom: `${scale}` }}>
          <svg width={width} height={height} aria-hidden="true">
            {["plain", "problem"].map((kind) => (
              <marker key={kind} id={`head-${kind}`} markerUnits="userSpaceOnUse" overflow="visible" orient="auto">
                <path class={kind} d="M0 0l-7 -3.5v7z" />
              </marker>
            ))}
            {arrows.map(({ link, path }) => {
              const kind = isProblem(link) ? "problem" : "plain";
              return (
                <a key={`${link.from}|${link.to}`} href={linkHref(link)} tabindex={-1} data-dim={!isLit(link)}>
                  <title>{`${link.from} → ${link.to}: ${count(link.imports, "import")}`}</title>
                  <path class="arrow-reach" d={path} />
                  <path
                    class={`arrow ${kind}`}
                    d={path}
                    stroke-width={1 + Math.log10(link.imports)}
                    marker-end={`url(#head-${kind})`}
                  />
                </a>
              );
            })}
          </svg>
          {boxes.map(({ part, x = 0, y = 0, width, height }) => (
            <div
              key={part.node.id}
              class="graph-box"
              data-kind={part.node.kind}
              data-dim={!lit.has(part.node.id) && part.node.id !== focus}
              style={`left:${x - width / 2}px;top:${y - height / 2}px;width:${width}px`}
              onPointerEnter={() => setPointedAt(part.node.id)}
              onPointerLeave={() => setPointedAt(undefined)}
            >
              <Box part={part} architecture={architecture} />
            </div>
          ))}
        </div>
      </div>
      {apart.length > 0 && (
        <div class="graph-apart">
          <span class="hint">Linked to no part shown:</span>
          {apart.map((part) => (
            <div key={part.node.id} class="graph-box" data-kind={part.node.kind}>
              <Box part={part} architecture={architecture} />
            </div>
          ))}
        </div>
      )}
      {architecture.links.some((link) => link.mutual) && (
        <p class="legend">Files of one package or module may use each other. Only one direction is drawn.</p>
      )}
      {problems > 0 && (
        <p class="legend">
          <span>
            <span class="legend-dash" /> Creates a cycle or breaks a rule
            {problems > MAX_PROBLEM_LINKS &&
              `. Of ${problems} such links, the ${MAX_PROBLEM_LINKS} with the most imports are drawn. The matrix has all.`}
          </span>
        </p>
      )}
    </>
  );
}
