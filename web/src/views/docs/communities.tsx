import { Card, Empty } from "../../components/layout";
import { Rows, whole } from "../../components/lists";
import { Term } from "../../components/term";
import { formatNumber } from "../../format";
import type { DocsMeta } from "../../model";
import { useReport } from "../../state/report";
import { linkWith } from "../../state/route";
import { chosenCommunity } from "./choices";
import { CommunityMark } from "./pieces";

const DEFINITION = "Documents that link to each other more than to the rest. Each is named after its most central one.";

/** Render the graph's legend. Clicking a community filters by it, and clicking it again clears the filter. */
export function Communities({ meta: { communities = [] } }: { meta: DocsMeta }) {
  const chosen = chosenCommunity(useReport());
  return (
    <Card
      title={<Term definition={DEFINITION}>Communities</Term>}
      lead={communities.length > 0 && "Click one to show only its documents."}
      actions={chosen !== undefined && <a href={linkWith({ community: undefined, at: undefined })}>Show all</a>}
    >
      {communities.length === 0 && <Empty>No document links to another, so there are none.</Empty>}
      <Rows list={whole(communities)} param="communities" first={20}>
        {({ community, label, size, topTerms }) => (
          <li key={community}>
            <a
              class="document-row community"
              href={linkWith({ community: community === chosen ? undefined : community + 1, at: undefined })}
              aria-current={community === chosen}
            >
              <CommunityMark community={community} />
              <span class="clip">{label}</span>
              <span class="hint number">{formatNumber(size)}</span>
              <span class="hint clip">{topTerms.join(" · ")}</span>
            </a>
          </li>
        )}
      </Rows>
    </Card>
  );
}
