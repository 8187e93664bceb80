/** Turns the Architecture view's URL parameters into arguments and links. */
import { ID_SEPARATOR } from "../../ids";
import type { Architecture, PartLink } from "../../model";
import { excludedRoles, partsArguments } from "../../queries";
import type { Report } from "../../state/report";
import { linkWith } from "../../state/route";

export const FIRST_IN_GRAPH = 16;

const NOTHING_CHOSEN = { part: undefined, from: undefined, to: undefined };

export function countedImports(report: Report) {
  const all = report.params.imports === "all";
  return { exclude_roles: excludedRoles(report), include_type_only: all, include_deferred: all };
}

export function architectureArguments(report: Report, limit: number) {
  const expand = report.params.open?.split(ID_SEPARATOR).filter(Boolean);
  return { ...partsArguments(report), ...countedImports(report), expand, limit };
}

export const isProblem = (link: PartLink) => link.upward || link.violations > 0;

export const partHref = (part?: string) => linkWith({ ...NOTHING_CHOSEN, part });
export const linkHref = ({ from, to }: { from: string; to: string }) => linkWith({ ...NOTHING_CHOSEN, from, to });

/**
 * Return the link that expands a folder, or collapses it with all its subfolders. A lone separator in the URL means
 * that nothing is expanded.
 */
export function toggleHref({ expanded }: Architecture, folder: string): string {
  const open = expanded.includes(folder) ? expanded.filter((id) => !id.startsWith(folder)) : [...expanded, folder];
  return linkWith({ ...NOTHING_CHOSEN, open: open.join(ID_SEPARATOR) || ID_SEPARATOR });
}
