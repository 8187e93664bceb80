import { useState } from "preact/hooks";
import type { Review } from "../model";
import { CopyPair } from "../source/copy-pair";
import { Select } from "./controls";

type Row = NonNullable<Review["copies"]>["rows"][number];

const LABELS = { "new-copy": ["New", "Copied from"], "forgotten-twin": ["Changed", "Not changed"] } as const;

/** Show a new copy beside its original, or a changed copy beside the twin that was left as it was. */
export function ChangedCopy({ row: { kind, copy, others, edits } }: { row: Row }) {
  const [index, setIndex] = useState(0);
  const [own, theirs] = LABELS[kind];
  const other = others[index] ?? others[0];
  if (!other) return null;
  const choice = others.length > 1 && (
    <Select
      label={theirs}
      value={String(index)}
      options={others.map((_, index) => [String(index), `${index + 1} of ${others.length}`])}
      onChoose={(value) => setIndex(Number(value))}
    />
  );
  return <CopyPair left={copy} right={other} edits={edits} labels={[<b>{own}</b>, choice || <b>{theirs}</b>]} />;
}
