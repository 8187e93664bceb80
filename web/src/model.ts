/** Short names for the parts of the generated contract that several views draw. */
import type { Result } from "./engine/engine";

export type Description = Result<"api.describe">;
export type Metric = Description["metrics"][number];
export type Snapshot = Result<"snapshot.list">["snapshots"][number];
export type Overview = Result<"overview.get">;
export type TreeRow = Result<"hierarchy.get">["nodes"][number];
export type Hotspot = Result<"hotspots.list">["rows"][number];
export type Finding = Result<"findings.list">["rows"][number];
export type NodeRef = Finding["node"];
export type Span = NonNullable<NodeRef["span"]>;
export type NodeDetail = Result<"node.get">;
export type Traversal = Result<"calls.callers">;
export type Reached = Traversal["rows"][number];
export type Cut = Traversal["cuts"][number];
export type Review = Result<"review.get">;
export type ReviewedChange = NonNullable<Review["change"]>;
export type EditedFunction = ReviewedChange["functions"][number];
export type Architecture = Result<"architecture.get">;
export type Part = Architecture["parts"][number];
export type PartLink = Architecture["links"][number];
export type Course = NonNullable<Result<"trend.get">["course"]>;
export type Impact = Result<"impact.get">;
export type DocsMeta = Result<"docs.meta">;
export type Subgraph = Result<"docs.clusters">;
export type DocumentNode = Subgraph["nodes"][number];
export type Maintenance = Result<"docs.maintenance">;
