import type { Frame } from "./use-size";

export interface Box extends Frame {
  left: number;
  top: number;
}

const WIDTH = 260;
const GAP = 8;
const LINE_HEIGHT = 22;

interface Props {
  title: string;
  facts: [label: string, value: string][];
  /** The box that the tooltip describes, in CSS pixels. The tooltip stays inside `frame`. */
  anchor: Box;
  frame: Frame;
}

export function Tooltip({ title, facts, anchor, frame }: Props) {
  const left = Math.max(0, Math.min(anchor.left + anchor.width / 2 - WIDTH / 2, frame.width - WIDTH));
  const height = (facts.length + 2) * LINE_HEIGHT;
  const below = anchor.top + anchor.height + GAP;
  const above = { bottom: `${frame.height - anchor.top + GAP}px` };
  const inside = { bottom: `${GAP}px` };
  const position = below + height <= frame.height ? { top: `${below}px` } : anchor.top >= height ? above : inside;
  return (
    <div class="tooltip" style={{ left: `${left}px`, width: `${WIDTH}px`, ...position }}>
      <b>{title}</b>
      {facts.map(([label, value]) => (
        <div key={label}>
          <span>{label}</span> {value}
        </div>
      ))}
    </div>
  );
}
