import { useMemo } from "preact/hooks";
import { count } from "../format";
import { commonEnds, counterparts, type DiffRow, diffRows, isUnchanged, splitIntoBlocks } from "./diff-rows";
import { highlight, type Piece } from "./highlight";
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

/**
 * Render a line, and mark the words that differ from its counterpart. Mark nothing if the two have nothing in common.
 */
function Code({ pieces, text, other = "" }: { pieces: Piece[]; text: string; other?: string }) {
  const own = other ? words(text) : [];
  const [start, end] = commonEnds(own, words(other));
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
  /** The link to the same diff with all lines shown. Without it, no lines are folded. */
  wholeHref?: string;
}

export function SourceDiff({ before, after, wholeHref }: Props) {
  const { then, now, rows, pairs } = useMemo(() => {
    const [then, now] = [read(before), read(after)];
    const rows = diffRows(then.lines, now.lines);
    return { then, now, rows, pairs: counterparts(rows) };
  }, [before?.text, before?.startLine, after?.text, after?.startLine]);
  const textOf = (row?: DiffRow) => now.lines[row?.after ?? -1] ?? then.lines[row?.before ?? -1] ?? "";

  function line(row: DiffRow) {
    const edit = isUnchanged(row) ? undefined : row.after === undefined ? "removed" : "added";
    const pieces = now.pieces[row.after ?? -1] ?? then.pieces[row.before ?? -1] ?? [];
    return (
      <div class="line" data-edit={edit}>
        <span class="line-number optional">{row.before !== undefined && then.startLine + row.before}</span>
        <span class="line-number">{row.after !== undefined && now.startLine + row.after}</span>
        <span class="line-sign">{edit && (edit === "added" ? "+" : "−")}</span>
        <code>
          <Code pieces={pieces} text={textOf(row)} other={textOf(pairs.get(row))} />
        </code>
      </div>
    );
  }

  return (
    <div class="source diff">
      {splitIntoBlocks(rows).map(({ rows, foldable }) =>
        foldable && wholeHref ? (
          <a class="source-gap" href={wholeHref}>
            Show {count(rows.length, "unchanged line")}
          </a>
        ) : (
          rows.map(line)
        ),
      )}
    </div>
  );
}
