/** Holds the pieces that the Coverage tab shares with the review of a change. */
import { Fragment } from "preact";
import { NodeLink } from "../../components/node-link";
import type { Coverage, Span } from "../../model";

const MOST_RANGES = 12;

export function LineRanges({ ranges, href }: { ranges: Span[]; href: (line: number) => string }) {
  return (
    <>
      {ranges.slice(0, MOST_RANGES).map(({ startLine, endLine }, index) => (
        <Fragment key={startLine}>
          {index > 0 && ", "}
          <a class="nowrap" href={href(startLine)}>
            {startLine === endLine ? startLine : `${startLine}–${endLine}`}
          </a>
        </Fragment>
      ))}
      {ranges.length > MOST_RANGES && ` and ${ranges.length - MOST_RANGES} more`}
    </>
  );
}

export function UnmeasuredRow({ file: { node, stale, reason } }: { file: Coverage["notMeasured"][number] }) {
  return (
    <li class="coverage-row">
      <NodeLink node={node} />
      <span class="tag">{stale ? "stale" : "not measured"}</span>
      <span class="muted">{reason}</span>
    </li>
  );
}
