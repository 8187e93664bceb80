import { Ask } from "../../components/ask";
import { Card } from "../../components/layout";
import { cutList, joinLists, type List, Rows, useBounds } from "../../components/lists";
import { NodeLink, Path } from "../../components/node-link";
import type { Result } from "../../engine/engine";
import type { NodeRef } from "../../model";
import { OPENING_QUERIES, openingArguments } from "../../queries";
import { isNotes, useReport } from "../../state/report";

type Diff = Result<"snapshot.diff">;

interface Row {
  node: NodeRef;
  what: string;
}

function labelled<Item extends { node: NodeRef }>(diff: Diff, field: string, items: Item[], what: string): List<Row> {
  const rows = items.map(({ node }) => ({ node, what }));
  return cutList(diff, field, rows);
}

function Files({ diff }: { diff: Diff }) {
  const { files, dependencies } = diff;
  if (!files || !dependencies) return null;
  const changed = joinLists(
    labelled(diff, "files.added", files.added, "new"),
    labelled(diff, "files.removed", files.removed, "removed"),
    labelled(diff, "files.renamed", files.renamed, "renamed"),
    labelled(diff, "files.changed", files.changed, "edited"),
  );
  const packages = joinLists(
    labelled(diff, "dependencies.added", dependencies.added, "first imported by this change"),
    labelled(diff, "dependencies.removed", dependencies.removed, "no longer imported"),
  );
  return (
    <>
      <Rows list={changed} param="files" none="The two snapshots hold the same files.">
        {({ node, what }) => (
          <li class="item">
            {what === "removed" ? <Path path={node.path} /> : <NodeLink node={node} />}
            <span class="hint">{what}</span>
          </li>
        )}
      </Rows>
      <Rows list={packages} param="packages">
        {({ node, what }) => (
          <li class="remark">
            The package <code>{node.name}</code> is {what}.
          </li>
        )}
      </Rows>
    </>
  );
}

export function FilesCard() {
  const report = useReport();
  const hasCode = !isNotes(report);
  const max_items = Math.max(
    OPENING_QUERIES.changedFiles.arguments.max_items,
    useBounds("files", "packages").max_items,
  );
  return (
    <Card
      title="Files"
      lead={hasCode && "Edits outside functions, such as to imports and constants, have no diff here."}
    >
      <Ask command="snapshot.diff" args={openingArguments<"snapshot.diff">(report, "changedFiles", { max_items })}>
        {(diff) => <Files diff={diff} />}
      </Ask>
    </Card>
  );
}
