/** Highlights the lines of a diff. Each side is highlighted by itself, from as much of its text as is known. */
import type { DiffLine, Side } from "./diff-rows";
import { highlight, type Piece } from "./highlight";

/** Guess whether an excerpt starts inside a docstring: its first triple quotes then end their line and follow no colon. */
function startsInDocstring(lines: string[]): boolean {
  const index = lines.findIndex((line) => line.includes('"""'));
  const [before = "", ...after] = lines[index]?.split('"""') ?? [];
  return after.length === 1 && !after[0]?.trim() && !/[:=(,rfb]$/.test((before.trim() || lines[index - 1]) ?? "");
}

/** Return the pieces of each line. The lines must be in order, and need not be consecutive. */
export function colour(lines: DiffLine[], path: string, language?: string | null): Map<DiffLine, Piece[]> {
  const pieces = new Map<DiffLine, Piece[]>();
  const sides: Side[] = lines.some((line) => !line.new) ? ["old", "new"] : ["new"];
  for (const side of sides) {
    const excerpts: DiffLine[][] = [];
    for (const line of lines.filter((line) => line[side])) {
      const last = excerpts.at(-1);
      if (last && last.at(-1)?.[side] === (line[side] ?? 0) - 1) last.push(line);
      else excerpts.push([line]);
    }
    for (const excerpt of excerpts) {
      const texts = excerpt.map(({ text }) => text);
      const rest = excerpt[0]?.[side] !== 1 && startsInDocstring(texts) ? texts.length : 0;
      for (const [index, own] of highlight(texts, path, rest, language).entries())
        pieces.set(excerpt[index] as DiffLine, own);
    }
  }
  return pieces;
}
