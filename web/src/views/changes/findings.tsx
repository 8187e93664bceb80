import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { ChangedCopy } from "../../components/changed-copy";
import { FindingRow } from "../../components/finding-list";
import { Card } from "../../components/layout";
import { cutList, joinLists, type List, ListCard, listIn, Rows } from "../../components/lists";
import { CoreText, Notice } from "../../components/notice";
import type { Finding, Review } from "../../model";

type Copies = NonNullable<Review["copies"]>["rows"];

/** Only the first forgotten twin is shown at once, so that a long list stays a list. */
function CopyDetails({ row, isFirst }: { row: Copies[number]; isFirst: boolean }) {
  const isTwin = row.kind === "forgotten-twin";
  const [isOpen, setIsOpen] = useState(isFirst && isTwin);
  return (
    <li class="changed-copy">
      <details open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
        <summary>{isTwin ? "The copy beside its twin" : "The new block beside its original"}</summary>
        {isOpen && <ChangedCopy row={row} />}
      </details>
    </li>
  );
}

interface Props {
  title: string;
  param: string;
  list: List<Finding>;
  copies?: Copies;
}

function FindingsCard({ title, param, list, copies = [] }: Props) {
  const byFinding = new Map(copies.map((row) => [row.findingId, row]));
  return (
    <ListCard title={title} list={list} param={param}>
      {(finding) => {
        const row = byFinding.get(finding.id);
        return (
          <Fragment key={finding.id}>
            <FindingRow finding={finding} />
            {row && <CopyDetails row={row} isFirst={row === copies[0]} />}
          </Fragment>
        );
      }}
    </ListCard>
  );
}

/** List the findings that got worse and better. An empty list gets no card, because the summary already says so. */
export function FindingCards({ review }: { review: Review }) {
  const list = (name: keyof Review["findings"]) => cutList(review, `findings.${name}`, review.findings[name]);
  return (
    <>
      {review.change && review.copies?.reason && (
        <Notice>
          <CoreText text={review.copies.reason} />
        </Notice>
      )}
      <FindingsCard
        title="New and worse findings"
        param="worse"
        list={joinLists(list("failing"), list("other"))}
        copies={review.copies?.rows}
      />
      <FindingsCard title="Resolved and better findings" param="better" list={list("better")} />
    </>
  );
}

export function RulesCard({ review }: { review: Review }) {
  const [changes, stale] = [listIn(review, "ruleChanges"), listIn(review, "staleWaivers")];
  if (changes.total + stale.total === 0) return null;
  return (
    <Card title="Rules and waivers" lead="These affect the verdict, so read them before trusting it.">
      <Rows list={changes} param="rules">
        {(text) => (
          <li class="remark">
            <CoreText text={text} />
          </li>
        )}
      </Rows>
      <Rows list={stale} param="waivers">
        {({ rule, node, reason }) => (
          <li class="remark">
            <span class="tag tag-warning">stale</span> The waiver of <code>{rule}</code> on <code>{node}</code> covers
            no finding. <span class="muted">Its reason: {reason}</span>
          </li>
        )}
      </Rows>
    </Card>
  );
}
