import { Ask } from "../../components/ask";
import { Card } from "../../components/layout";
import { SeeAll } from "../../components/lists";
import { nodeHref } from "../../components/node-link";
import { count } from "../../format";
import type { Copy, DuplicateGroup, NodeDetail, NodeRef } from "../../model";
import { excludedRoles, FILE_SETS } from "../../queries";
import { CopyLink } from "../../source/copy-pair";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { groupKey } from "../health/duplicates";

const LISTED_GROUPS = 5;
const LISTED_COPIES = 3;

function GroupRow({ group, node, show }: { group: DuplicateGroup; node: NodeRef; show?: string }) {
  const { span } = node;
  const isHere = (copy: Copy) =>
    copy.file === node.id.split("#")[0] &&
    (!span || (copy.startLine <= span.endLine && span.startLine <= copy.endLine));
  const own = group.copies.find(isHere);
  if (!own) return null;
  const others = group.copies.filter((copy) => copy !== own);
  const left = group.copies.indexOf(own) + 1;
  return (
    <li class="copy-places copy-row">
      <span class="copy-row-head">
        <span>
          <a href={nodeHref({ id: own.file }, own.startLine)}>
            Lines {own.startLine}–{own.endLine}
          </a>{" "}
          {others[1] ? "have" : "have a"} {group.kind === "exact" ? "" : "renamed "}
          {others[1] ? "copies" : "copy"} in
        </span>
        <a href={linkTo("duplicates", { scope: node.id, group: groupKey(group), left, show })}>Compare</a>
      </span>
      {others.slice(0, LISTED_COPIES).map((copy) => (
        <CopyLink copy={copy} />
      ))}
      {others.length > LISTED_COPIES && <span>and {count(others.length - LISTED_COPIES, "more place")}</span>}
    </li>
  );
}

/** Say where a file's or a symbol's copies are. Render nothing if it has none. */
export function CopiesCard({ node }: { node: NodeDetail["node"] }) {
  const usual = excludedRoles(useReport());
  // The page of a test lists its copies too, although tests are left out elsewhere.
  const show = usual?.some((role) => role === node.role) ? "tests" : undefined;
  const args = { scope: node.id, limit: LISTED_GROUPS, exclude_roles: show ? FILE_SETS.tests.excludeRoles : usual };
  return (
    <Ask command="duplicates.list" args={args} quiet>
      {({ groups, total }) =>
        total > 0 && (
          <Card
            title="Copies"
            actions={
              <SeeAll href={linkTo("duplicates", { scope: node.id, show })} total={total} shown={LISTED_GROUPS} />
            }
          >
            <ul class="rows">
              {groups.map((group) => (
                <GroupRow key={groupKey(group)} group={group} node={node} show={show} />
              ))}
            </ul>
          </Card>
        )
      }
    </Ask>
  );
}
