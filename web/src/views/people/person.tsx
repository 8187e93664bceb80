import { Ask } from "../../components/ask";
import { Switch } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Bar, Breadcrumbs, Card, Empty, PageHead } from "../../components/layout";
import { Rows, whole } from "../../components/lists";
import { Path } from "../../components/node-link";
import { isFolder, partName } from "../../components/parts";
import type { Result } from "../../engine/engine";
import { count, formatNumber, formatShare } from "../../format";
import { pageOffset } from "../../queries";
import { type Report, useReport } from "../../state/report";
import { linkTo, linkWith } from "../../state/route";
import { teamArguments } from "./choices";
import { FILES_ON_A_PAGE, KnownFiles } from "./known-files";
import { TeamControls } from "./team-controls";

type Person = Result<"person.get">;

const FIRST_PARTS = 10;

function personArguments(report: Report) {
  const listing = report.params.files === "known" ? ("known" as const) : ("only" as const);
  return { ...teamArguments(report), person: report.params.name ?? "", listing };
}

function Summary({ person }: { person: Person }) {
  const { commits, coAuthored, lastCommit, active, bot, knows, onlyTheyKnow, code } = person;
  const { root } = useReport().params;
  return (
    <p class="card verdict summary">
      {person.person} authored {count(commits, "commit")}
      {!!coAuthored && ` and co-authored ${formatNumber(coAuthored)}`}, last on {lastCommit.slice(0, 10)}
      {!active && !bot && ", and is no longer active"}.{" "}
      {bot ? (
        "This is a bot or a coding agent, so it does not count as knowing any code."
      ) : knows.files === 0 ? (
        `Their commits do not show them to know any of today’s code${root ? ` in ${root}` : ""}.`
      ) : (
        <>
          They know <b>{formatShare(knows.loc / code.loc)}</b> of the code{root && ` in ${root}`}, in{" "}
          {count(knows.files, "file")}.{" "}
          {onlyTheyKnow.files === 0 ? (
            "Someone else who is active knows each of them."
          ) : (
            <>
              No other active person knows <b>{formatNumber(onlyTheyKnow.files)}</b> of those files, with{" "}
              {count(onlyTheyKnow.loc, "line")}.
            </>
          )}
        </>
      )}
    </p>
  );
}

function PartsCard({ person: { parts, method } }: { person: Person }) {
  const { root } = useReport().params;
  return (
    <Card title="What they know" lead={method}>
      <Rows list={whole(parts)} param="parts" first={FIRST_PARTS}>
        {({ node, code, knows, onlyTheyKnow }) => (
          <li key={node.id} class="item">
            <a
              class="node-link"
              href={isFolder(node) ? linkWith({ root: node.id }) : linkTo("node", { id: node.id, tab: "history" })}
            >
              <Path path={partName(node, root)} />
            </a>
            <span class="number">
              {formatShare(knows.loc / code.loc)} <Bar share={knows.loc / code.loc} />
            </span>
            <p class="hint">
              {formatNumber(knows.loc)} of {count(code.loc, "line")}
              {onlyTheyKnow.loc > 0 && `, and ${formatNumber(onlyTheyKnow.loc)} that only they know`}
            </p>
          </li>
        )}
      </Rows>
    </Card>
  );
}

function FilesCard({ person }: { person: Person }) {
  const report = useReport();
  const args = personArguments(report);
  return (
    <Card
      title={args.listing === "only" ? "What only they know" : "The files that they know"}
      lead="The largest first."
      actions={
        <>
          <Switch
            label="Files"
            param="files"
            value={args.listing}
            options={[
              ["only", "Only they"],
              ["known", "All"],
            ]}
          />
          <CsvButton name="known-files" rows={() => allRows(report, "person.get", args)} />
        </>
      }
    >
      {person.total === 0 ? <Empty>There is no file that only they know.</Empty> : <KnownFiles {...person} />}
    </Card>
  );
}

function PersonPage({ person }: { person: Person }) {
  return (
    <div class="stack">
      <Summary person={person} />
      {person.knows.files > 0 && (
        <div class="columns detail-columns">
          <FilesCard person={person} />
          <PartsCard person={person} />
        </div>
      )}
    </div>
  );
}

export function PersonView() {
  const report = useReport();
  const { name, root } = report.params;
  if (!name) return <Empty>Choose someone under “By person”.</Empty>;
  const args = { ...personArguments(report), offset: pageOffset(report, FILES_ON_A_PAGE), limit: FILES_ON_A_PAGE };
  return (
    <>
      <PageHead
        title={root ? `${name} in ${root}` : name}
        lead="This is based on commits. It does not measure anyone’s performance."
        actions={
          <>
            <TeamControls />
            <a class="button" href={linkTo("departure", { who: name, root })}>
              What if they left?
            </a>
          </>
        }
      >
        {root && <Breadcrumbs steps={[["The whole repository", linkWith({ root: undefined })]]} />}
      </PageHead>
      <Ask command="person.get" args={args}>
        {(person) => <PersonPage person={person} />}
      </Ask>
    </>
  );
}
