/** Renders the panel beside the drawing. It shows the chosen link or part, or else the imports that cause problems. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { Ask } from "../../components/ask";
import { Pager } from "../../components/controls";
import { allRows, CsvButton } from "../../components/download";
import { Card, Empty } from "../../components/layout";
import { Rows, whole } from "../../components/lists";
import { nodeHref, Path } from "../../components/node-link";
import { isFolder, partName } from "../../components/parts";
import { Term } from "../../components/term";
import { count, formatPercent } from "../../format";
import type { Architecture, Part } from "../../model";
import { pageOffset } from "../../queries";
import { useReport } from "../../state/report";
import { linkTo } from "../../state/route";
import { countedImports, isProblem, linkHref, partHref, toggleHref } from "./choices";
import { CyclesSummary } from "./cycles";
import { ImportRow } from "./import-row";
import { COHESION, INSTABILITY } from "./packages";

const PAGE = 10;

type Link = Architecture["devLinks"][number] & { upward?: boolean };
type Props = { architecture: Architecture };

function nameOf({ parts, root }: Architecture, id: string): string {
  const part = parts.find(({ node }) => node.id === id);
  return part ? partName(part.node, root.id) : id;
}

/** Return a deep part's bare name if no other part has it, or else its path. Two deep paths do not fit in one row. */
function shortNameOf(architecture: Architecture, id: string): string {
  const path = nameOf(architecture, id);
  const [, head, name = path] = /^(.*\/.*\/)([^/]+\/?)$/s.exec(path) ?? [];
  const isShared = architecture.parts.some(({ node }) => node.id !== id && `/${node.id}`.endsWith(`/${name}`));
  return head && !isShared ? name : path;
}

function LinkList(props: Props & { links: Link[]; param: string; ends: ("from" | "to")[] }) {
  const { architecture, links, param, ends } = props;
  return (
    <Rows list={whole(links)} param={param} first={PAGE}>
      {(link) => (
        <li key={`${link.from}|${link.to}`}>
          <a class="item part-link" href={linkHref(link)}>
            <span class="with-tag">
              {ends.map((end, index) => (
                <>
                  {index > 0 && "→"}
                  <Path path={(ends.length > 1 ? shortNameOf : nameOf)(architecture, link[end])} />
                </>
              ))}
              {link.violations > 0 && <span class="tag tag-warning">breaks a rule</span>}
              {link.upward && ends.length === 1 && <span class="tag tag-warning">cycle</span>}
            </span>
            <span class="hint number">{count(link.imports, "import")}</span>
          </a>
        </li>
      )}
    </Rows>
  );
}

function ProblemLinks({ architecture }: Props) {
  const links = [...architecture.links.filter(isProblem), ...architecture.devLinks.filter((link) => link.violations)];
  if (architecture.links.length + links.length === 0) return null;
  return (
    <>
      <Card
        title="Imports that point the wrong way"
        lead={
          links.length > 0
            ? "Without these imports, the parts shown would form layers with no cycle, and break no rule."
            : architecture.links.some((link) => link.mutual)
              ? "None. Files of one package or module use each other, which needs no import."
              : "None. The parts shown form layers with no cycle."
        }
      >
        <LinkList architecture={architecture} links={links} param="upward" ends={["from", "to"]} />
      </Card>
      <CyclesSummary />
    </>
  );
}

function ChosenPart({ architecture, part }: Props & { part: Part }) {
  const { node, files, cohesion, instability } = part;
  const sides = [
    { title: "Imports", own: "from", other: "to" },
    { title: "Imported by", own: "to", other: "from" },
  ] as const;
  const devLinks = architecture.devLinks.filter(({ from }) => from === node.id);
  return (
    <Card title={<Path path={nameOf(architecture, node.id)} />} actions={<a href={partHref()}>Close</a>}>
      <div class="prose">
        <p>
          {isFolder(node) && `${count(files, "file")}. `}
          {cohesion !== null && (
            <>
              <Term definition={COHESION}>Cohesion</Term> {formatPercent(cohesion)}.{" "}
            </>
          )}
          {instability !== null && (
            <>
              <Term definition={INSTABILITY}>Instability</Term> {formatPercent(instability)}.
            </>
          )}
        </p>
        <p class="links">
          {isFolder(node) && <a href={toggleHref(architecture, node.id)}>Expand it here</a>}
          {isFolder(node) && <a href={linkTo("architecture", { root: node.id })}>Show it alone</a>}
          <a href={nodeHref(node)}>Details</a>
        </p>
      </div>
      {sides.map(({ title, own, other }) => {
        const links = architecture.links.filter((link) => link[own] === node.id);
        return (
          <div key={title}>
            <h3 class="rows-heading">{links.length > 0 ? title : `${title} none of the parts shown`}</h3>
            <LinkList architecture={architecture} links={links} param={`${other}.rows`} ends={[other]} />
          </div>
        );
      })}
      {devLinks.length > 0 && (
        <div>
          <h3 class="rows-heading">Its tests, examples and scripts import</h3>
          <LinkList architecture={architecture} links={devLinks} param="dev.rows" ends={["to"]} />
        </div>
      )}
    </Card>
  );
}

function ChosenLink({ architecture, from, to }: Props & { from: string; to: string }) {
  const report = useReport();
  const args = { ...countedImports(report), importer: from, target: to };
  return (
    <Card
      title="The import lines"
      lead={`From ${nameOf(architecture, from)} to ${nameOf(architecture, to)}`}
      actions={
        <>
          <CsvButton name="imports" rows={() => allRows(report, "imports.list", args)} />
          <a href={partHref()}>Close</a>
        </>
      }
    >
      <Ask command="imports.list" args={{ ...args, offset: pageOffset(report, PAGE), limit: PAGE }}>
        {({ rows, total }) => (
          <>
            {total === 0 && <Empty>No import of this kind leads from the one to the other.</Empty>}
            <ul class="rows">
              {rows.map((row) => (
                <ImportRow key={`${row.from.id}|${row.to.id}`} step={row}>
                  {row.rules.map((rule) => `Breaks the rule ${rule}.`).join(" ")}
                </ImportRow>
              ))}
            </ul>
            <Pager total={total} size={PAGE} />
          </>
        )}
      </Ask>
    </Card>
  );
}

export function Chosen({ architecture }: Props) {
  const { from, to, part: id } = useReport().params;
  const part = architecture.parts.find(({ node }) => node.id === id);
  const panel = useRef<HTMLDivElement>(null);
  // On a narrow screen the panel is below the drawing, so scroll to it.
  useLayoutEffect(() => {
    if (from || id) panel.current?.querySelector("h2")?.scrollIntoView({ block: "nearest" });
  }, [from, to, id]);
  return (
    <div ref={panel} class="stack sticky">
      {from && to ? (
        <ChosenLink architecture={architecture} from={from} to={to} />
      ) : part ? (
        <ChosenPart architecture={architecture} part={part} />
      ) : (
        <ProblemLinks architecture={architecture} />
      )}
    </div>
  );
}
