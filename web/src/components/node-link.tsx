import type { NodeRef } from "../model";
import { useReport } from "../state/report";
import { linkTo } from "../state/route";
import { Moved } from "./change";
import { Breadcrumbs } from "./layout";

const IN_HIERARCHY = ["repo", "directory", "file", "symbol"];

export const nodeHref = (node: Pick<NodeRef, "id">, line?: number) => linkTo("node", { id: node.id, line });

/** Return the class that keeps room for an ellipsis. Without it, `source/utils/` could shrink to `sutils/`. */
const shrinks = (part: string) => (part.length > 3 ? "shrinks" : "");

/** Show a path. When space is short, the leading folders shrink first, then the parent folder, then the name. */
export function Path({ path }: { path: string }) {
  const [, head, folder, name] = /^(.*?)([^/]*\/)?([^/]+\/?)$/s.exec(path) ?? [];
  return (
    <span class="path" title={path}>
      {head && <span class={`path-head ${shrinks(head)}`}>{head}</span>}
      {folder && <span class={`path-folder ${shrinks(folder)}`}>{folder}</span>}
      <span class="path-name">{name}</span>
    </span>
  );
}

export function NodeLink({ node }: { node: NodeRef }) {
  if (!IN_HIERARCHY.includes(node.kind)) return <span class="clip muted">{node.id}</span>;
  return (
    <a class="node-link" href={nodeHref(node)}>
      {node.kind === "symbol" ? (
        <code class="clip" title={node.name}>
          {node.name}
        </code>
      ) : (
        <Path path={node.path} />
      )}
      <Moved node={node} />
    </a>
  );
}

export function useNodeName(): (node: NodeRef) => string {
  const { project } = useReport().description;
  return (node) => (node.kind === "repo" ? project.name : node.name);
}

export function Ancestors({ nodes, href }: { nodes: NodeRef[]; href: (node: NodeRef) => string }) {
  const nameOf = useNodeName();
  return <Breadcrumbs steps={nodes.map((node) => [nameOf(node), href(node)])} />;
}
