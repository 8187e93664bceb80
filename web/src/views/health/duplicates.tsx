import { Ask } from "../../components/ask";
import { type Option, Pager, ScopeChip, Select, Switch } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Card, Empty, PageHead } from "../../components/layout";
import { count, describeNoSuchNode, formatPercent } from "../../format";
import type { DuplicateGroup } from "../../model";
import { excludedRoles, fileSet, OPENING_QUERIES, openingArguments, pageOffset } from "../../queries";
import { CopyLink, CopyPair } from "../../source/copy-pair";
import { type Report, useReport } from "../../state/report";
import { changeParams, linkWith } from "../../state/route";
import { ScopeTrail } from "./fix-first";

const PAGE_SIZE = OPENING_QUERIES.duplicates.arguments.limit;
const LISTED_COPIES = 6;
const TESTS: Option[] = [
  ["source", "Without tests"],
  ["tests", "With tests"],
];

/** Return what names a group in the URL. Unlike its rank, this is the same in every scope. */
export const groupKey = ({ copies: [first], tokens }: DuplicateGroup) => `${first?.file}:${first?.startLine}:${tokens}`;

function describeGroup({ lines, copies, kind, valuesDiffer }: DuplicateGroup): string {
  const how = kind === "exact" ? "exact" : valuesDiffer ? "with other names or values" : "with other names";
  return `${count(lines, "line")} of code in ${count(copies.length, "place")}, ${how}`;
}

function describeHistory({ editedTogether, history }: DuplicateGroup): string {
  return editedTogether ? `their ${history}s changed together in ${count(editedTogether, "commit")}` : "";
}

/** Compare any two copies of a group. The URL holds their numbers, which start at 1. */
function Comparison({ group }: { group: DuplicateGroup }) {
  const [{ params }, { copies }] = [useReport(), group];
  const chosen = (param: string, usual: number) => (copies[Number(params[param]) - 1] ? Number(params[param]) : usual);
  const first = chosen("left", 1);
  const second = chosen("right", first === 2 ? 1 : 2);
  const [left, right] = [copies[first - 1], copies[second - 1]];
  if (!left || !right) return null;
  const options = copies.map(({ path, startLine }, index): Option => [`${index + 1}`, `${path}:${startLine}`]);
  const choice = (label: string, param: string, value: number) =>
    copies.length > 2 && (
      <Select
        label={label}
        value={String(value)}
        options={options}
        onChoose={(number) => changeParams({ page: params.page, group: groupKey(group), [param]: number })}
      />
    );
  return (
    <CopyPair left={left} right={right} labels={[choice("Compare", "left", first), choice("With", "right", second)]} />
  );
}

function GroupRow({ group, rank, isOpen }: { group: DuplicateGroup; rank: number; isOpen: boolean }) {
  const { page } = useReport().params;
  const href = linkWith({ page, group: isOpen ? "none" : groupKey(group), left: undefined, right: undefined });
  const rest = group.copies.length - LISTED_COPIES;
  return (
    <li class="copy-group">
      <div class="priority">
        <span class="pin">{rank}</span>
        <div class="priority-name">
          <span>{describeGroup(group)}</span>
          <span class="hint">{describeHistory(group)}</span>
          <a class="priority-score" href={href} aria-expanded={isOpen}>
            {isOpen ? "Hide the code" : "Compare"}
          </a>
        </div>
        {!(isOpen && group.copies.length === 2) && (
          <p class="copy-places">
            {group.copies.slice(0, LISTED_COPIES).map((copy) => (
              <CopyLink copy={copy} />
            ))}
            {rest > 0 && <span>and {count(rest, "more place")}</span>}
          </p>
        )}
      </div>
      {isOpen && <Comparison group={group} />}
    </li>
  );
}

/** Return a row for each copy, since a group has any number of them. */
async function csvRows(report: Report, scope: string): Promise<object[]> {
  const args = { scope, exclude_roles: excludedRoles(report) };
  const groups = (await allRows(report, "duplicates.list", args, "groups")) as DuplicateGroup[];
  return groups.flatMap(({ copies, ...group }, index) =>
    copies.map(({ file: _, symbol, ...place }) => ({ group: index + 1, ...place, symbol: symbol?.name, ...group })),
  );
}

function Groups({ scope }: { scope: string }) {
  const report = useReport();
  const offset = pageOffset(report, PAGE_SIZE);
  const args = openingArguments<"duplicates.list">(report, "duplicates", { scope, offset });
  const hasTests = fileSet(report) !== "source";
  return (
    <Ask command="duplicates.list" args={args} notFound={describeNoSuchNode(scope)}>
      {({ measured, groups, total, duplicatedShare }) => {
        if (!measured) return null; // The answer's warning says why.
        const asked = report.params.group;
        const open = asked === "none" ? undefined : (groups.find((group) => groupKey(group) === asked) ?? groups[0]);
        const share = duplicatedShare ? `${formatPercent(duplicatedShare)} of the lines of code are in a copy. ` : "";
        return (
          <Card
            title={total > 0 ? `${count(total, "group")} of copies, the costliest first` : "No copies were found"}
            lead={total > 0 && `${share}A group costs more the longer it is, and the more its copies change together.`}
            actions={total > 0 && <CsvButton name="duplicates" rows={() => csvRows(report, scope)} />}
          >
            {total === 0 && (
              <Empty>
                Short blocks, imports and tables of data do not count.{" "}
                {!hasTests && "Choose “With tests” to compare tests and examples too."}
              </Empty>
            )}
            <ol class="rows">
              {groups.map((group, index) => (
                <GroupRow key={groupKey(group)} group={group} rank={offset + index + 1} isOpen={group === open} />
              ))}
            </ol>
            <Pager total={total} size={PAGE_SIZE} />
          </Card>
        );
      }}
    </Ask>
  );
}

export function DuplicatesView() {
  const report = useReport();
  const scope = report.params.scope ?? "";
  return (
    <>
      <PageHead
        title="Which code is copied?"
        lead="Blocks that are the same but for layout, comments and names. A fix to one is often needed in the others."
        actions={
          <>
            <ScopeChip />
            <Switch
              label="Tests"
              param="show"
              value={fileSet(report) === "source" ? "source" : "tests"}
              options={TESTS}
            />
          </>
        }
      >
        {scope && <ScopeTrail scope={scope} />}
      </PageHead>
      <Groups scope={scope} />
    </>
  );
}
