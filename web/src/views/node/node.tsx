import { Ask } from "../../components/ask";
import { FileSetChoice } from "../../components/controls";
import { ForgeLink } from "../../components/forge-link";
import { PageHead, PageTabs } from "../../components/layout";
import { Ancestors, nodeHref, useNodeName } from "../../components/node-link";
import { Notice } from "../../components/notice";
import { WindowChoice } from "../../components/window-choice";
import { describeNoSuchNode, describeSpan } from "../../format";
import { kindOfId } from "../../ids";
import type { NodeDetail } from "../../model";
import { compared } from "../../queries";
import { hasHistory, isNotes, type Report, useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { GraphLink } from "../docs/mentions";
import { CallsTab } from "./calls/calls";
import { ImpactTab } from "./calls/impact";
import { CodeTab } from "./code";
import { ConnectionsTab } from "./connections/connections";
import { HistoryTab } from "./history/history";
import { MapLink } from "./map-link";
import { metricsToShow } from "./metrics";
import { UseNotice } from "./use";

const TIMELESS = ["calls", "impact"];

const TABS = {
  folder: { code: "Contents", history: "History", connections: "Connections" },
  file: { code: "Code", calls: "Calls", impact: "What breaks?", history: "History", connections: "Connections" },
  symbol: { code: "Code", calls: "Calls", impact: "What breaks?", history: "History" },
};

function tabsOf(report: Report, id: string): Record<string, string> {
  if (!isNotes(report)) return TABS[kindOfId(id)];
  return { code: "Contents", ...(hasHistory(report) && { history: "History" }) };
}

function NodeHead({ detail, tab }: { detail: NodeDetail; tab: string }) {
  const { node, ancestors, inBaseline } = detail;
  const name = useNodeName()(node);
  const report = useReport();
  const onlyDocuments = isNotes(report);
  const tags = [
    node.symbolKind ?? (node.kind === "directory" ? "folder" : node.kind),
    node.language,
    node.role !== "source" && node.role,
    node.span && describeSpan(node.span),
    inBaseline === false && "not in the baseline",
  ];
  return (
    <PageHead
      title={node.kind === "symbol" ? <code>{name}</code> : name}
      lead={
        <>
          {tags.map((tag) => tag && <span class="tag">{tag}</span>)}{" "}
          {node.renamedFrom && (
            <>
              Moved from <code>{node.renamedFrom}</code>.{" "}
            </>
          )}
          {node.purpose}
        </>
      }
      actions={
        <>
          {!TIMELESS.includes(tab) && (!onlyDocuments || hasHistory(report)) && <WindowChoice />}
          {tab === "connections" && node.kind !== "file" && <FileSetChoice />}
          <GraphLink node={node} />
          {!onlyDocuments && <MapLink detail={detail} />}
          <ForgeLink node={node} />
        </>
      }
    >
      <Ancestors nodes={ancestors} href={nodeHref} />
    </PageHead>
  );
}

function NodePage({ detail, tab }: { detail: NodeDetail; tab: string }) {
  const { node } = detail;
  const titles = tabsOf(useReport(), node.id);
  const href = (tab?: string) => linkTo("node", { id: node.id, tab });
  return (
    <>
      <NodeHead detail={detail} tab={tab} />
      {Object.keys(titles).length > 1 && <PageTabs label="About it" current={tab} titles={titles} href={href} />}
      {node.skipped && <Notice>This file was not analysed: {node.skipped}.</Notice>}
      {node.syntaxErrorLine && (
        <Notice>
          We could not parse line {node.syntaxErrorLine} of this file. Some of its functions may be missing, and its
          figures may be too low.
        </Notice>
      )}
      {tab === "code" && kindOfId(node.id) !== "folder" && <UseNotice node={node} />}
      {tab === "code" && <CodeTab detail={detail} />}
      {tab === "calls" && <CallsTab detail={detail} />}
      {tab === "impact" && <ImpactTab id={node.id} />}
      {tab === "history" && <HistoryTab node={node} />}
      {tab === "connections" && <ConnectionsTab node={node} />}
    </>
  );
}

export function NodeView() {
  const report = useReport();
  const { id = "", tab: asked } = report.params;
  const tab = Object.keys(tabsOf(report, id)).find((name) => name === asked) ?? "code";
  const metrics = tab === "code" ? metricsToShow(report, id) : ["loc"];
  return (
    <Ask
      command="node.get"
      args={{ ...compared(report), id, window: report.window, metrics }}
      notFound={describeNoSuchNode(id)}
    >
      {(detail) => <NodePage key={detail.node.id} detail={detail} tab={tab} />}
    </Ask>
  );
}
