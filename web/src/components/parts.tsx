/** What the views share that show a folder by its parts. */
import { pathOfId } from "../ids";
import type { NodeRef } from "../model";
import { useReport } from "../state/report";
import { linkTo } from "../state/route";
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
  const steps = params.root.split("/").slice(0, -1);
  return (
    <nav class="breadcrumbs" aria-label="Breadcrumbs">
      <a href={linkTo(view, { tab: params.tab })}>{description.project.name}</a>
      {steps.map((step, place) => (
        <a key={place} href={linkTo(view, { tab: params.tab, root: `${steps.slice(0, place + 1).join("/")}/` })}>
          {pathOfId(step)}
        </a>
      ))}
    </nav>
  );
}
