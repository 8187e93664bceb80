import { Ask } from "../../components/ask";
import { Empty, PageHead } from "../../components/layout";
import { RootTrail } from "../../components/parts";
import { WindowChoice } from "../../components/window-choice";
import type { Result } from "../../engine/engine";
import { capitalise, count, formatNumber, formatShare } from "../../format";
import { PAGE_SIZE, pageOffset } from "../../queries";
import { useReport } from "../../state/report";
import { inactiveDays, peopleArguments } from "./choices";
import { InactiveAuthorsCard } from "./inactive-authors";
import { OwnersCard } from "./owners";
import { PartsCard } from "./parts";
import { TeamControls } from "./team-controls";

type Listing = Result<"ownership.list">;
type Owned = Listing["rows"][number];

function Summary({ whole: { byLines, leftBehindShare }, over }: { whole: Owned; over: string }) {
  const report = useReport();
  return (
    <p class="card verdict summary">
      {byLines.busFactor === null ? (
        `Nobody changed this code ${over}. `
      ) : (
        <>
          {capitalise(over)},{" "}
          <b>
            {formatNumber(byLines.busFactor)} of {count(byLines.authors, "author")}
          </b>{" "}
          made half or more of the changes to this code.{" "}
        </>
      )}
      <b>{leftBehindShare ? formatShare(leftBehindShare) : "None"}</b> of it was written mostly by people with no commit
      in {inactiveDays(report)} days.
    </p>
  );
}

function PeoplePage({ listing }: { listing: Listing }) {
  const { whole, total, linesPeriod } = listing;
  if (!whole || !linesPeriod) return <Empty>This needs git history, and the report has none.</Empty>;
  if (total === 0) return <OwnersCard id={whole.node.id} />;
  return (
    <div class="stack">
      <Summary whole={whole} over={linesPeriod.phrase} />
      <div class="columns detail-columns">
        <PartsCard listing={listing} />
        <div class="stack">
          <InactiveAuthorsCard />
          <OwnersCard id={whole.node.id} title="Authors of all files" />
        </div>
      </div>
    </div>
  );
}

export function PeopleView() {
  const report = useReport();
  return (
    <>
      <PageHead
        title="Who knows what?"
        lead="This is based on commits, without bots. It does not measure anyone’s performance."
        actions={
          <>
            <WindowChoice />
            <TeamControls />
          </>
        }
      >
        <RootTrail view="people" />
      </PageHead>
      <Ask command="ownership.list" args={{ ...peopleArguments(report), offset: pageOffset(report), limit: PAGE_SIZE }}>
        {(listing) => <PeoplePage listing={listing} />}
      </Ask>
    </>
  );
}
