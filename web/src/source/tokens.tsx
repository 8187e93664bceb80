import type { Piece } from "./highlight";

/**
 * Render a highlighted line, or the part between two offsets. This is not a component, because a file has thousands of
 * lines.
 */
export function tokens(pieces: Piece[], from = 0, to = Number.POSITIVE_INFINITY) {
  let offset = 0;
  return pieces.map(({ text, kind }) => {
    const part = text.slice(Math.max(0, from - offset), Math.max(0, to - offset));
    offset += text.length;
    return part && kind ? <span class={`token-${kind}`}>{part}</span> : part;
  });
}
