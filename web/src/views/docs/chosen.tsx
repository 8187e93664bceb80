import { Ask } from "../../components/ask";
import { Card } from "../../components/layout";
import { ListCard, Total, whole } from "../../components/lists";
import { Path } from "../../components/node-link";
import type { Result } from "../../engine/engine";
import { useReport } from "../../state/report";
import { linkTo, linkWith } from "../../state/route";
import { pageHref, problemArguments } from "./choices";
import { DocumentRow } from "./pieces";
import { FaultyLinks } from "./problems";

type Walk = Result<"docs.walk">;
type Walked = Walk["nodes"][number];

function About({ document: { path, title, summary, type, status, tags, updated } }: { document: Walked }) {
  return (
    <Card
      title={title}
      lead={<Path path={path} />}
      actions={<a href={linkWith({ doc: undefined, depth: undefined, at: undefined })}>Close</a>}
    >
      <div class="prose">
        {summary && <p>{summary}</p>}
        <p class="hint">{[type, status, updated ? `updated ${updated.slice(0, 10)}` : "no date"].join(" · ")}</p>
        <div class="controls">
          <a class="button" href={pageHref(path)}>
            Open its page
          </a>
          <a class="button" href={linkTo("docs", { tab: "reach", from: path })}>
            Follow links from here
          </a>
          {tags.map((tag) => (
            <a key={tag} class="button tag-link" href={linkTo("docs", { tag })}>
              <span class="clip">#{tag}</span>
            </a>
          ))}
        </div>
      </div>
    </Card>
  );
}

function Linked({ title, param, rows, none }: { title: string; param: string; rows: Walked[]; none: string }) {
  return (
    <ListCard title={title} list={whole(rows)} param={param} none={none}>
      {(row) => <DocumentRow key={row.path} document={row} href={linkWith({ doc: row.path, at: undefined })} />}
    </ListCard>
  );
}

function Details({ walk: { nodes, edges } }: { walk: Walk }) {
  const report = useReport();
  const [document] = nodes;
  if (!document) return null;
  const { path } = document;
  const resolved = edges.filter((edge) => edge.resolved);
  const among = (paths: Set<string>) => nodes.filter((node) => node !== document && paths.has(node.path));
  const targets = among(new Set(resolved.map((edge) => edge.target)));
  const sources = among(new Set(resolved.map((edge) => edge.source)));
  return (
    <div class="stack">
      <About document={document} />
      <Ask command="docs.maintenance" args={problemArguments(report)} quiet>
        {({ brokenLinks }) => {
          const own = brokenLinks.filter((link) => link.sourcePath === path);
          return (
            own.length > 0 && (
              <Card title="Broken links" actions={<Total list={whole(own)} />}>
                <FaultyLinks links={own} param="broken" />
              </Card>
            )
          );
        }}
      </Ask>
      <Linked title="Links" param="links" rows={targets} none="It links to no other document." />
      <Linked title="Backlinks" param="backlinks" rows={sources} none="No other document links to it." />
    </div>
  );
}

export function Chosen({ path }: { path: string }) {
  return (
    <Ask command="docs.walk" args={{ path }}>
      {(walk) => <Details walk={walk} />}
    </Ask>
  );
}
