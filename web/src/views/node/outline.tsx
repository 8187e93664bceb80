import { Ask } from "../../components/ask";
import { Delta, Moved } from "../../components/change";
import { Card } from "../../components/layout";
import { UNBOUNDED } from "../../components/lists";
import { nodeHref } from "../../components/node-link";
import { useProgressiveRows } from "../../components/use-progressive-rows";
import type { Result } from "../../engine/engine";
import { formatNumber } from "../../format";
import type { NodeRef, TreeRow } from "../../model";
import { compared } from "../../queries";
import { useReport } from "../../state/report";
import { localName } from "../../treemap/layout";

type Declared = Result<"file.outline">["symbols"][number];

const FIRST_ROWS = 20;
const COMPLEXITY = "symbol_cognitive";
const NESTING = "symbol_max_nesting";

interface Member {
  symbol: Declared;
  parent: NodeRef;
  depth: number;
}

/** Return the symbols inside `root`, with their depth. The core lists each symbol before its members. */
function membersOf(root: NodeRef, symbols: Declared[]): Member[] {
  const found = new Map<string, Member>();
  for (const symbol of symbols) {
    const above = found.get(symbol.parentId);
    if (above) found.set(symbol.id, { symbol, parent: above.symbol, depth: above.depth + 1 });
    else if (symbol.parentId === root.id) found.set(symbol.id, { symbol, parent: root, depth: 0 });
  }
  return [...found.values()];
}

function MemberRows({ member, change, isNew }: { member: Member; change?: TreeRow; isNew: boolean }) {
  const { symbol, parent, depth } = member;
  const { [COMPLEXITY]: complexity, [NESTING]: nesting } = symbol.metrics;
  const name = localName(symbol, parent);
  const indent = { marginLeft: `${depth * 14}px` };
  return (
    <tbody>
      <tr>
        <td class="wide">
          <a class="node-link" href={nodeHref(symbol)} style={indent} title={symbol.purpose}>
            <code class="clip">{name}</code>
            {change && <Moved node={change} />}
          </a>
        </td>
        <td class="number muted">{symbol.span?.startLine}</td>
        <td class="number muted">{nesting}</td>
        <td class="number">
          {isNew && <span class="tag">new</span>}
          <Delta delta={change?.deltas?.[COMPLEXITY]} direction="higher-worse" />{" "}
          {complexity !== undefined && formatNumber(complexity)}
        </td>
      </tr>
      {symbol.signature && symbol.signature !== name && (
        <tr>
          <td class="wide signature hint" colSpan={4}>
            <code class="clip" style={indent} title={symbol.signature}>
              {symbol.signature}
            </code>
          </td>
        </tr>
      )}
    </tbody>
  );
}

/** Render the outline. `changes` holds the same nodes compared with the baseline, starting with their root. */
function OutlineTable({ members, changes = [] }: { members: Member[]; changes?: TreeRow[] }) {
  const shown = useProgressiveRows(members, FIRST_ROWS);
  const byId = new Map(changes.map((row) => [row.id, row]));
  return (
    <table class="compact outline">
      <thead>
        <tr>
          <th>Name</th>
          <th class="number">Line</th>
          <th class="number">Nesting</th>
          <th class="number">Complexity</th>
        </tr>
      </thead>
      {shown.map((member) => {
        const change = byId.get(member.symbol.id);
        const isNew = change?.inBaseline === false && !!changes[0]?.inBaseline;
        return <MemberRows key={member.symbol.id} member={member} change={change} isNew={isNew} />;
      })}
    </table>
  );
}

export function OutlineCard({ node }: { node: NodeRef }) {
  const report = useReport();
  const changes = { ...compared(report), root: node.id, depth: 8, metrics: [COMPLEXITY], include_symbols: true };
  return (
    <Card title="Outline">
      <div class="scrolls">
        <Ask command="file.outline" args={{ path: node.id.split("#")[0] ?? "", ...UNBOUNDED }} optional>
          {({ symbols }) => {
            const members = membersOf(node, symbols);
            if (!report.baseline) return <OutlineTable members={members} />;
            return (
              <Ask command="hierarchy.get" args={changes}>
                {({ nodes }) => <OutlineTable members={members} changes={nodes} />}
              </Ask>
            );
          }}
        </Ask>
      </div>
    </Card>
  );
}
