import { cutList, joinLists, ListCard, useBounds } from "../../components/lists";
import { OPENING_QUERIES, openingArguments } from "../../queries";
import { useAnswer } from "../../state/answers";
import { useReport } from "../../state/report";

/** List the outside packages that the change imports first, or no longer. With none, there is no card. */
export function PackagesCard() {
  const max_items = Math.max(OPENING_QUERIES.packages.arguments.max_items, useBounds("packages").max_items);
  const answer = useAnswer("snapshot.diff", openingArguments<"snapshot.diff">(useReport(), "packages", { max_items }));
  if (!answer?.ok) return null;
  const list = (field: "added" | "removed", what: string) => {
    const rows = (answer.data.dependencies?.[field] ?? []).map(({ node }) => ({ node, what }));
    return cutList(answer.data, `dependencies.${field}`, rows);
  };
  const packages = joinLists(list("added", "first imported by this change"), list("removed", "no longer imported"));
  return (
    <ListCard title="Packages" list={packages} param="packages">
      {({ node, what }) => (
        <li key={node.id} class="remark">
          <code>{node.name}</code> is {what}.
        </li>
      )}
    </ListCard>
  );
}
