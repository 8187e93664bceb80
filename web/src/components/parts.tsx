/** Holds what is shared by the views that split a folder into its parts: Architecture, People and Trends. */

import { pathOfId } from "../ids";
import type { NodeRef } from "../model";
import { useReport } from "../state/report";
import { linkTo } from "../state/route";
import { Breadcrumbs } from "./layout";
import { Path } from "./node-link";

export const isFolder = (node: NodeRef) => node.kind === "directory";

/** Return a part's path relative to the folder that is shown. */
export function partName(node: Pick<NodeRef, "id" | "path">, root = ""): string {
  const depth = root.split("/").length - 1;
  return node.path.split("/").slice(depth).join("/") + (node.id.endsWith("/") ? "/" : "");
}

/** Link a folder to the same view of that folder, and a file to its History tab. */
export function PartLink({ node, view }: { node: NodeRef; view: string }) {
  const href = isFolder(node) ? linkTo(view, { root: node.id }) : linkTo("node", { id: node.id, tab: "history" });
  return (
    <a class="node-link" href={href}>
      <Path path={partName(node, useReport().params.root)} />
    </a>
  );
}

export function RootTrail({ view }: { view: string }) {
  const { params, description } = useReport();
  if (!params.root) return null;
  const folders = params.root.split("/").slice(0, -1);
  const href = (depth: number) =>
    linkTo(view, { tab: params.tab, root: depth ? `${folders.slice(0, depth).join("/")}/` : undefined });
  const names = [description.project.name, ...folders.map(pathOfId)];
  return <Breadcrumbs steps={names.map((name, depth) => [name, href(depth)])} />;
}
