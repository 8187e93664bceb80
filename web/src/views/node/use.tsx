import { CoreText, Notice } from "../../components/notice";
import { count } from "../../format";
import type { NodeRef } from "../../model";
import { useAnswer } from "../../state/answers";
import { linkTo } from "../../state/route";

/** Say that a file or a symbol is unused, holds unused code, or is an entry point. */
export function UseNotice({ node }: { node: NodeRef }) {
  const answer = useAnswer("unused.list", { scope: node.id, limit: 1 });
  if (!answer?.ok) return null;
  const { rows, total, entryPoint } = answer.data;
  const [first] = rows;
  if (!first) {
    return entryPoint ? (
      <Notice>
        <CoreText text={entryPoint} />
      </Notice>
    ) : null;
  }
  const isItself = first.node.id === node.id && (first.kind === "file" || node.kind === "symbol");
  const isAround = first.node.id.length < node.id.length;
  const lead = isAround ? `It is in ${first.name}, which is unused.` : first.action === "delete" ? "Unused." : "";
  return (
    <Notice>
      {isItself || isAround ? `${lead} ${first.evidence}` : `It has ${count(total, "unused item")}.`}{" "}
      <a href={linkTo("unused", { scope: node.id })}>See the list</a>
    </Notice>
  );
}
