/** What the views share that show a folder by its parts. */

import { pathOfId } from "../ids";
import type { NodeRef } from "../model";
import { useReport } from "../state/report";
import { linkTo } from "../state/route";
import { Breadcrumbs } from "./layout";
import { Path } from "./node-link";

export const isFolder = (node: NodeRef) => node.kind === "directory";

/** A part's path from the folder that is shown. */
export function partName(node: Pick<NodeRef, "id" | "path">, root = ""): string {
  const depth = root.split("/").length - 1;
  return node.path.split("/").slice(depth).join("/") + (node.id.endsWith("/") ? "/" : "");
}

/** A folder leads into the same view, and a file to its history. */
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
