/** Renders terms that show their definition on hover, tap or focus. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

const WIDTH = 300;
const GAP = 8;
const ROOM_BELOW = 140;

export const COMPLEXITY =
  "How hard a function is to follow. Each branch and loop counts, and counts more the deeper it is nested. " +
  "Under 10 is easy.";

export function Term({ definition, children }: { definition: string; children: ComponentChildren }) {
  return (
    <button type="button" class="term" aria-description={definition}>
      {children}
    </button>
  );
}

/** Render the tooltip of the active term. The page has only one, outside all cards, so that no card clips it. */
export function Explanation() {
  const [term, setTerm] = useState<Element | null>(null);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const follow = ({ target }: Event) => setTerm(target instanceof Element ? target.closest(".term") : null);
    for (const name of ["pointerover", "focusin", "click"]) addEventListener(name, follow, options);
    for (const name of ["focusout", "hashchange"]) addEventListener(name, () => setTerm(null), options);
    addEventListener("scroll", () => setTerm(document.querySelector(".term:focus-visible")), options);
    addEventListener("keydown", ({ key }) => key === "Escape" && setTerm(null), options);
    return () => listening.abort();
  }, []);
  if (!term?.isConnected) return null;
  const box = term.getBoundingClientRect();
  const left = Math.max(GAP, Math.min(box.left, document.documentElement.clientWidth - WIDTH - GAP));
  const side =
    box.bottom + ROOM_BELOW < innerHeight
      ? { top: `${box.bottom + GAP}px` }
      : { bottom: `${innerHeight - box.top + GAP}px` };
  return (
    <div class="tooltip explanation" aria-hidden="true" style={{ left: `${left}px`, maxWidth: `${WIDTH}px`, ...side }}>
      {term.getAttribute("aria-description")}
    </div>
  );
}

/** Render the heading of a numeric column. An `optional` column is hidden on a narrow screen. */
export function FigureHead({
  optional,
  ...term
}: {
  definition: string;
  optional?: boolean;
  children: ComponentChildren;
}) {
  return (
    <th class={optional ? "number optional" : "number"}>
      <Term {...term} />
    </th>
  );
}
