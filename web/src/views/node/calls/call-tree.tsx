/** Renders a tree of callers or callees. Each row expands to its own, and only one branch is open at a time. */

import { Ask } from "../../../components/ask";
import { Card } from "../../../components/layout";
import { type List, listIn, Rows, Total, useBounds } from "../../../components/lists";
import { count } from "../../../format";
import { escapeSeparator, ID_SEPARATOR } from "../../../ids";
import type { Reached, Traversal } from "../../../model";
import { useReport } from "../../../state/report";
import { linkWith } from "../../../state/route";
import { CallRow, describeVia, MayCall } from "./call-row";

const TREES = {
  callers: {
    further: "Who calls",
    none: "No call of it was found outside tests. One may be written elsewhere, or made by a framework.",
  },
  tests: { further: "Who calls", none: "No test was found to call it directly. “What breaks?” follows longer chains." },
  callees: { further: "What is called by", none: "No call into this repository was found." },
};

interface TreePosition {
  /** The kind of tree, which is also the prefix of its URL parameters. */
  tree: keyof typeof TREES;
  /** The ids of the expanded rows above this level. */
  trail?: string[];
}

const lengthParam = ({ tree, trail = [] }: TreePosition) => (trail.length ? `${tree}.${trail.length}` : tree);

function Branch({ id, tree, trail }: Required<TreePosition> & { id: string }) {
  const args = { id, ...useBounds(lengthParam({ tree, trail })) };
  const draw = (answer: Traversal) => (
    <>
      <CallTree list={listIn(answer, "rows")} tree={tree} trail={trail} />
      {answer.unplaced > 0 ? (
        <p class="list-foot">{count(answer.unplaced, "call")} with an unknown target may also belong here.</p>
      ) : (
        answer.blindSpots[0] && <p class="list-foot">There may be more. {answer.blindSpots[0].message}</p>
      )}
    </>
  );
  return (
    <div class="branch">
      {tree === "callees" ? (
        <Ask command="calls.callees" args={args}>
          {draw}
        </Ask>
      ) : (
        <Ask command="calls.callers" args={{ ...args, in_tests: tree === "tests" }}>
          {draw}
        </Ask>
      )}
    </div>
  );
}

function TreeRow({ row, tree, trail }: Required<TreePosition> & { row: Reached }) {
  const { id: root, [`${tree}.open`]: open } = useReport().params;
  const { node } = row;
  const below = [...trail, node.id];
  const repeats = node.id === root || trail.includes(node.id);
  // Nothing calls a file's top-level code.
  const opens = node.kind === "symbol" && !repeats;
  const isOpen = opens && open?.split(ID_SEPARATOR)[trail.length] === escapeSeparator(node.id);
  const href = linkWith({
    [`${tree}.open`]: (isOpen ? trail : below).map(escapeSeparator).join(ID_SEPARATOR),
    [lengthParam({ tree, trail: below })]: undefined,
  });
  const label = `${TREES[tree].further} ${node.name}`;
  const remarks = [node.kind === "file" && "top-level code", describeVia(row.via), repeats && "recursive"];
  return (
    <li>
      <CallRow
        node={node}
        lines={row.lines}
        caller={tree === "callees" ? row.chain[1] : undefined}
        tag={<MayCall candidates={row.candidates} />}
        remark={remarks.filter(Boolean).join(", ")}
        toggle={
          opens ? (
            <a class="toggle" href={href} aria-expanded={isOpen} aria-label={label} title={label}>
              ›
            </a>
          ) : (
            <span class="toggle" />
          )
        }
      />
      {isOpen && <Branch id={node.id} tree={tree} trail={below} />}
    </li>
  );
}

function CallTree({ list, tree, trail = [] }: TreePosition & { list: List<Reached> }) {
  return (
    <Rows list={list} param={lengthParam({ tree, trail })} none={TREES[tree].none}>
      {(row) => <TreeRow key={row.node.id} row={row} tree={tree} trail={trail} />}
    </Rows>
  );
}

export function CallTreeCard({
  title,
  lead,
  list,
  tree,
}: TreePosition & { title: string; lead?: string; list: List<Reached> }) {
  return (
    <Card title={title} lead={lead} actions={<Total list={list} found />}>
      <CallTree list={list} tree={tree} />
    </Card>
  );
}
