import { FindingRow } from "../../components/finding-list";
import { Card } from "../../components/layout";
import { cutList, joinLists, type List, ListCard, listIn, Rows } from "../../components/lists";
import { CoreText } from "../../components/notice";
import type { Finding, Review } from "../../model";

function FindingsCard({ title, param, list }: { title: string; param: string; list: List<Finding> }) {
  return (
    <ListCard title={title} list={list} param={param}>
      {(finding) => <FindingRow key={finding.id} finding={finding} />}
    </ListCard>
  );
}

/** List the findings that got worse and better. An empty list gets no card, because the summary already says so. */
export function FindingCards({ review }: { review: Review }) {
  const list = (name: keyof Review["findings"]) => cutList(review, `findings.${name}`, review.findings[name]);
  return (
    <>
      <FindingsCard title="New and worse findings" param="worse" list={joinLists(list("failing"), list("other"))} />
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
