import { Ask } from "../../components/ask";
import { type Option, Select, Switch } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Breadcrumbs, Card, Empty, PageHead } from "../../components/layout";
import type { Result } from "../../engine/engine";
import { count, formatShare } from "../../format";
import { pageOffset } from "../../queries";
import { type Report, useReport } from "../../state/report";
import { changeParams, linkWith } from "../../state/route";
import { PersonLink } from "./author";
import { joinLeavers, leavers, teamArguments } from "./choices";
import { DepartureMap } from "./departure-map";
import { FILES_ON_A_PAGE, KnownFiles } from "./known-files";
import { TeamControls } from "./team-controls";

type Departure = Result<"departure.get">;
type Outcome = NonNullable<Departure["outcome"]>;

const OFFERED = 500;
const LISTINGS: Option[] = [
  ["lost", "Would be"],
  ["already_lost", "Already"],
];

function departureArguments(report: Report) {
  const people = leavers(report);
  const isAlready = people.length === 0 || report.params.files === "already_lost";
  return { ...teamArguments(report), people, listing: isAlready ? ("already_lost" as const) : ("lost" as const) };
}

/** Offer the active people, starting with those who alone know the most, and show those who were chosen. */
function Leavers() {
  const report = useReport();
  const chosen = leavers(report);
  const args = { ...teamArguments(report), active_only: true, order_by: "only_they_know" as const, limit: OFFERED };
  return (
    <div class="controls">
      <Ask command="people.list" args={args} quiet>
        {({ rows }) => (
          <Select
            label="Who leaves"
            value=""
            options={[
              ["", "Add a person…"],
              ...rows.filter(({ person }) => !chosen.includes(person)).map(({ person }): Option => [person, person]),
            ]}
            onChoose={(person) => changeParams({ who: joinLeavers([...chosen, person]) })}
          />
        )}
      </Ask>
      {chosen.map((person) => (
        <a
          key={person}
          class="button"
          aria-label={`Remove ${person}`}
          href={linkWith({ who: joinLeavers(chosen.filter((other) => other !== person)) })}
        >
          <span class="clip">{person}</span> ×
        </a>
      ))}
    </div>
  );
}

function Summary({ people, outcome }: { people: Departure["people"]; outcome: Outcome }) {
  const { code, lost, alreadyLost, unknown } = outcome;
  const part = ({ loc }: Outcome["code"]) => (loc > 0 ? formatShare(loc / code.loc) : "none");
  const gone = people.filter(({ active, bot }) => !active && !bot).map(({ person }) => person);
  return (
    <p class="card verdict summary">
      {people.length === 0 ? (
        "Choose who leaves. "
      ) : (
        <>
          Without{" "}
          {people.map((each, index) => (
            <>
              {index > 0 && (index < people.length - 1 ? ", " : " and ")}
              <PersonLink {...each} />
            </>
          ))}
          , <b>{part(lost)}</b> of this code would lose the last active person who knows it
          {lost.files > 0 && `: ${count(lost.loc, "line")} in ${count(lost.files, "file")}`}.{" "}
        </>
      )}
      {alreadyLost.loc > 0 && (
        <>
          Already, <b>{part(alreadyLost)}</b> is known only to people who are no longer active
          {gone.length > 0 && `, who include ${gone.join(", ")}`}.{" "}
        </>
      )}
      {unknown.loc > 0 && `For ${part(unknown)}, the history shows nobody who knows it.`}
    </p>
  );
}

function FilesCard({ departure }: { departure: Departure }) {
  const report = useReport();
  const args = departureArguments(report);
  const isAlready = args.listing === "already_lost";
  return (
    <Card
      title={isAlready ? "Already lost" : "Would be lost"}
      lead="The largest files first."
      actions={
        <>
          {args.people.length > 0 && <Switch label="Files" param="files" value={args.listing} options={LISTINGS} />}
          <CsvButton name="departure" rows={() => allRows(report, "departure.get", args)} />
        </>
      }
    >
      {departure.total > 0 ? (
        <KnownFiles {...departure} />
      ) : (
        <Empty>
          {isAlready ? "No file is known only to inactive people." : "No file would lose its last active person."}
        </Empty>
      )}
    </Card>
  );
}

function DeparturePage({ departure }: { departure: Departure }) {
  const { outcome, people } = departure;
  if (!outcome) return <Empty>This needs git history, and the report has none.</Empty>;
  if (outcome.code.files === 0) return <Empty>There is no code here. Choose more files under Show.</Empty>;
  return (
    <div class="stack">
      <Summary people={people} outcome={outcome} />
      <div class="columns detail-columns">
        <DepartureMap departure={departure} />
        <FilesCard departure={departure} />
      </div>
    </div>
  );
}

export function DepartureView() {
  const report = useReport();
  const { root } = report.params;
  const page = { offset: pageOffset(report, FILES_ON_A_PAGE), limit: FILES_ON_A_PAGE };
  return (
    <>
      <PageHead
        title={root ? `What if they left ${root}?` : "What if they left?"}
        lead="The code that nobody active would know, going by commits, and who is next best."
        actions={<TeamControls />}
      >
        {root && <Breadcrumbs steps={[["The whole repository", linkWith({ root: undefined })]]} />}
      </PageHead>
      <div class="stack">
        <Leavers />
        <Ask command="departure.get" args={{ ...departureArguments(report), ...page, with_fates: true }}>
          {(departure) => <DeparturePage departure={departure} />}
        </Ask>
      </div>
    </>
  );
}
