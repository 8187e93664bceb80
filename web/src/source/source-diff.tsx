import { useMemo } from "preact/hooks";
import { count } from "../format";
import { highlight, type Piece } from "./highlight";
import { counterparts, diffLines, isShared, type Step, sharedEnds, stretches } from "./line-diff";
import { tokens } from "./tokens";

export interface Version {
  path: string;
  text: string;
  startLine: number;
}

function read(version?: Version) {
  const lines = version?.text.split(/\r?\n/) ?? [];
  return { lines, pieces: version ? highlight(lines, version.path, 0) : [], startLine: version?.startLine ?? 0 };
}

const words = (line: string) => line.match(/[\p{L}\p{N}_]+|./gsu) ?? [];

/** Marks the words that differ from the line's counterpart, unless the two have nothing in common. */
function Code({ pieces, text, other = "" }: { pieces: Piece[]; text: string; other?: string }) {
  const own = other ? words(text) : [];
  const [start, end] = sharedEnds(own, words(other));
  const [head, tail] = [own.slice(0, start).join(""), own.slice(own.length - end).join("")];
  if (!/[\p{L}\p{N}]/u.test(head + tail)) return <>{tokens(pieces)}</>;
  return (
    <>
      {tokens(pieces, 0, head.length)}
      <mark>{tokens(pieces, head.length, text.length - tail.length)}</mark>
      {tokens(pieces, text.length - tail.length)}
    </>
  );
}

interface Props {
  before?: Version;
  after?: Version;
  /** Leads to the same diff with no line hidden. Without it, none is. */
  wholeHref?: string;
}

export function SourceDiff({ before, after, wholeHref }: Props) {
  const { then, now, steps, pairs } = useMemo(() => {
    const [then, now] = [read(before), read(after)];
    const steps = diffLines(then.lines, now.lines);
    return { then, now, steps, pairs: counterparts(steps) };
  }, [before?.text, before?.startLine, after?.text, after?.startLine]);
  const textOf = (step?: Step) => now.lines[step?.after ?? -1] ?? then.lines[step?.before ?? -1] ?? "";

  function line(step: Step) {
    const edit = isShared(step) ? undefined : step.after === undefined ? "removed" : "added";
    const pieces = now.pieces[step.after ?? -1] ?? then.pieces[step.before ?? -1] ?? [];
    return (
      <div class="line" data-edit={edit}>
        <span class="line-number optional">{step.before !== undefined && then.startLine + step.before}</span>
        <span class="line-number">{step.after !== undefined && now.startLine + step.after}</span>
        <span class="line-sign">{edit && (edit === "added" ? "+" : "−")}</span>
        <code>
          <Code pieces={pieces} text={textOf(step)} other={textOf(pairs.get(step))} />
        </code>
      </div>
    );
  }

  return (
    <div class="source diff">
      {stretches(steps).map(({ steps, quiet }) =>
        quiet && wholeHref ? (
          <a class="source-gap" href={wholeHref}>
            Show {count(steps.length, "unchanged line")}
          </a>
        ) : (
          steps.map(line)
        ),
      )}
    </div>
  );
}
