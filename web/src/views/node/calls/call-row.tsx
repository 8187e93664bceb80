import type { ComponentChildren } from "preact";
import { NodeLink, nodeHref, Path } from "../../../components/node-link";
import { kindOfId } from "../../../ids";
import type { NodeRef, Reached } from "../../../model";
import { LineLinks } from "../../../source/line-links";

const VIAS: Record<string, string> = {
  scope: "through a name in scope",
  import: "through an import",
  receiver: "on an object of known class",
  flow: "through a value passed along",
  lsp: "according to a language server",
  reference: "names it without calling it",
  setup: "through setup that its runner runs",
  fixture: "through a fixture",
  interface: "through an outside interface",
};

export const describeVia = (via: string) => VIAS[via] ?? via;

export function MayCall({ candidates }: { candidates: number }) {
  if (candidates <= 1) return null;
  return (
    <span class="tag tag-warning" title={`This call leads to one of ${candidates} declarations`}>
      may call
    </span>
  );
}

interface Props {
  node: NodeRef;
  /** For a callee, the id of its caller, which is the node that `lines` are in. */
  caller?: string;
  lines: number[];
  tag?: ComponentChildren;
  remark?: ComponentChildren;
  /** A control to show before the name. */
  toggle?: ComponentChildren;
  children?: ComponentChildren;
}

export function CallRow({ node, caller, lines, tag, remark, toggle, children }: Props) {
  return (
    <div class="call">
      {toggle}
      <div class="call-text">
        <div class="call-head">
          <NodeLink node={node} />
          {tag}
          {lines.length > 0 && <LineLinks id={caller ?? node.id} lines={lines} verb={caller && "called on"} />}
        </div>
        <div class="call-location hint">
          {node.kind === "symbol" && <Path path={node.path} />}
          {remark && <span>{remark}</span>}
        </div>
        {children}
      </div>
    </div>
  );
}

/**
 * Return the short name of a step in a call chain. A function nested in the previous step is shown without that prefix.
 */
function stepName(id: string, before = ""): string {
  if (kindOfId(id) !== "symbol") return id.slice(id.lastIndexOf("/") + 1);
  return id.slice((id.startsWith(`${before}.`) ? before.length : id.indexOf("#")) + 1);
}

function UncertaintyTag({ row: { candidates, certain } }: { row: Reached }) {
  if (certain || candidates > 1) return <MayCall candidates={candidates} />;
  return (
    <span class="tag tag-warning" title="A later call in the chain leads to one of several declarations">
      may reach
    </span>
  );
}

/**
 * Render a caller with its chain of calls to the queried node. `gone` holds the ids that exist only in the baseline.
 */
export function ChainRow({ row, remark, gone }: { row: Reached; remark?: string; gone?: Set<string> }) {
  return (
    <li>
      <CallRow node={row.node} lines={row.lines} tag={<UncertaintyTag row={row} />} remark={remark}>
        <ol class="chain">
          {row.chain.slice(1).map((id, index) => (
            <li>
              <a href={gone?.has(id) ? undefined : nodeHref({ id })} title={id}>
                <code>{stepName(id, row.chain[index])}</code>
              </a>
              {gone?.has(id) && <span class="caution">, which no longer exists</span>}
            </li>
          ))}
        </ol>
      </CallRow>
    </li>
  );
}
