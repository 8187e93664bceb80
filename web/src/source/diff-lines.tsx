/** Renders runs of a diff's lines, unified or side by side, with what other features have to say about them. */
import type { ComponentChildren } from "preact";
import { type DiffLine, isUnchanged, type Pair, type Run, type Side } from "./diff-rows";
import type { Piece } from "./highlight";
import { tokens } from "./tokens";

/** Something to say about a line, which gets a row of its own above that line. */
export interface LineNote {
  side: Side;
  line: number;
  content: ComponentChildren;
}

/** A property of a range of lines. Each gets the class `mark-KIND`, by which a style sheet colours it or its gutter. */
export interface LineMark {
  side: Side;
  startLine: number;
  endLine: number;
  kind: string;
}

export interface Annotations {
  notes: LineNote[];
  marks: LineMark[];
}

/** Finds the annotations of a line. */
export class AnnotationIndex {
  private readonly notes = new Map<string, ComponentChildren[]>();
  private readonly kinds = new Map<string, string[]>();

  constructor({ notes, marks }: Annotations) {
    const add = <T,>(map: Map<string, T[]>, key: string, item: T) => map.set(key, [...(map.get(key) ?? []), item]);
    for (const { side, line, content } of notes) add(this.notes, side + line, content);
    for (const { side, startLine, endLine, kind } of marks)
      for (let line = startLine; line <= endLine; line++) add(this.kinds, side + line, kind);
  }

  notesOn = (line: DiffLine | undefined, side: Side) =>
    line?.repeats?.includes(side) ? [] : (this.notes.get(side + line?.[side]) ?? []);

  marksOn = (line: DiffLine) => [this.kinds.get(`old${line.old}`) ?? [], this.kinds.get(`new${line.new}`) ?? []].flat();
}

export interface Drawing {
  annotations: AnnotationIndex;
  pieces: Map<DiffLine, Piece[]>;
  split: boolean;
}

export function drawCode(line: DiffLine, pieces: Piece[] = [{ text: line.text, kind: "" }]) {
  const changed = line.changed ?? [];
  return (
    <code data-ending={line.ending}>
      {changed.map(([from, to], index) => (
        <>
          {tokens(pieces, changed[index - 1]?.[1], from)}
          <mark>{tokens(pieces, from, to)}</mark>
        </>
      ))}
      {tokens(pieces, changed.at(-1)?.[1])}
    </code>
  );
}

/** These are not components, because a page has thousands of lines. */
function drawLine(line: DiffLine | undefined, sides: Side[], { annotations, pieces }: Drawing) {
  if (!line) return <div class="line absent" />;
  const edit = isUnchanged(line) ? undefined : line.new ? "added" : "removed";
  const classes = ["line", ...annotations.marksOn(line).map((kind) => `mark-${kind}`)];
  const numbers = Object.fromEntries(sides.map((side) => [`data-${side}`, line[side]]));
  return (
    <div class={classes.join(" ")} data-edit={edit} {...numbers}>
      {sides.map((side) => (
        <span class="line-number">{line[side]}</span>
      ))}
      <span class="line-sign">{edit && (edit === "added" ? "+" : "−")}</span>
      {drawCode(line, pieces.get(line))}
    </div>
  );
}

function drawPair(pair: Pair, drawing: Drawing) {
  const { notesOn } = drawing.annotations;
  const [before, after] = [notesOn(pair.old, "old"), notesOn(pair.new, "new")];
  return (
    <>
      {before.length + after.length > 0 && (
        <div class="line-pair">
          <div class="line-notes">{before}</div>
          <div class="line-notes">{after}</div>
        </div>
      )}
      <div class="line-pair">
        {drawLine(pair.old, ["old"], drawing)}
        {drawLine(pair.new, ["new"], drawing)}
      </div>
    </>
  );
}

export function drawRun({ lines, pairs }: Run, drawing: Drawing): ComponentChildren {
  if (drawing.split) return pairs.map((pair) => drawPair(pair, drawing));
  const { notesOn } = drawing.annotations;
  return lines.flatMap((line) => [
    ...notesOn(line, "old"),
    ...notesOn(line, "new"),
    drawLine(line, ["old", "new"], drawing),
  ]);
}
