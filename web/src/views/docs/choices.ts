/** Reads the Docs view's choices from the URL, and builds its arguments and links. */

import type { Arguments } from "../../engine/engine";
import { fileId } from "../../ids";
import { openingArguments } from "../../queries";
import type { Report } from "../../state/report";
import { linkTo } from "../../state/route";

export const NO_FILTERS = { tag: undefined, type: undefined, status: undefined, community: undefined, at: undefined };

export function filters({ params: { tag, type, status } }: Report) {
  return { tag: tag || undefined, type: type || undefined, status: status || undefined };
}

export const isFiltered = (report: Report) => Object.values(filters(report)).some(Boolean);

/** Return the chosen community's index. The URL and the screen count communities from 1, and the core from 0. */
export function chosenCommunity({ params }: Report): number | undefined {
  const number = Number.parseInt(params.community ?? "", 10);
  return number > 0 ? number - 1 : undefined;
}

export function clusterArguments(report: Report, isolates: boolean): Arguments<"docs.clusters"> {
  const choices = { ...filters(report), community: chosenCommunity(report) };
  return openingArguments<"docs.clusters">(report, isolates ? "allDocuments" : "linkedDocuments", choices);
}

export const problemArguments = (report: Report) => openingArguments<"docs.maintenance">(report, "documentProblems");

export const neighbourhoodHref = (path: string) => linkTo("docs", { doc: path, depth: 1 });
export const pageHref = (path: string, line?: number) => linkTo("node", { id: fileId(path), line });
