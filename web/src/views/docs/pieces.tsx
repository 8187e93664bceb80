import type { ComponentChildren } from "preact";
import { Empty } from "../../components/layout";
import { Path } from "../../components/node-link";
import { communityColour } from "../../link-graph/paint";
import { linkWith } from "../../state/route";
import { NO_FILTERS, neighbourhoodHref } from "./choices";

export function CommunityMark({ community }: { community?: number }) {
  return (
    <span class="community-mark" style={{ "--shade": `var(${communityColour(community)})` }}>
      <span class="swatch" /> {community === undefined ? "none" : `#${community + 1}`}
    </span>
  );
}

interface RowProps {
  document: { path: string; title: string };
  href?: string;
  /** A detail to show beside the title. */
  children?: ComponentChildren;
}

export function DocumentRow({ document: { path, title }, href = neighbourhoodHref(path), children }: RowProps) {
  return (
    <li>
      <a class="document-row" href={href}>
        <span class="clip">{title}</span>
        <span class="hint number">{children}</span>
        <Path path={path} />
      </a>
    </li>
  );
}

export function NoMatch() {
  return (
    <Empty>
      No document matches these filters. <a href={linkWith(NO_FILTERS)}>Clear them</a>
    </Empty>
  );
}

export function NoRoot() {
  return (
    <Empty>
      There is no root to start from. Link to a document from README.md, or name one as <code>docs.root</code> in the
      config.
    </Empty>
  );
}
