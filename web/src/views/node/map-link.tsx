import { kindOfId } from "../../ids";
import type { NodeDetail } from "../../model";
import { excludedRoles, FILE_SETS, fileSet } from "../../queries";
import { useAnswer } from "../../state/answers";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";

/** Link to a node on the map, with enough files shown for it to be there. */
export function MapLink({ detail: { node, ancestors, childCounts } }: { detail: NodeDetail }) {
  const report = useReport();
  const isFolder = kindOfId(node.id) === "folder";
  const exclude_roles = excludedRoles(report);
  const inside = useAnswer(
    "hierarchy.get",
    isFolder ? { root: node.id, depth: 1, metrics: ["loc"], exclude_roles, code_only: true } : undefined,
  );
  const isLeftOut = isFolder
    ? !!inside && (!inside.ok || inside.data.nodes.length < 2)
    : !node.language || exclude_roles?.some((role) => role === node.role);
  const isTest = node.language && !FILE_SETS.tests.excludeRoles.some((role) => role === node.role);
  const show = isLeftOut && fileSet(report) !== "all" ? (isTest ? "tests" : "all") : undefined;
  const root = Object.values(childCounts).some(Boolean) ? node.id : ancestors.at(-1)?.id;
  return (
    <a class="button" href={linkTo("map", { root, show })}>
      Show on the map
    </a>
  );
}
