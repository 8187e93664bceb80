import { Empty } from "../components/layout";
import { Notice } from "../components/notice";
import { RunAgain } from "../components/run-again";
import { useReport } from "../state/report";
import { linkWith } from "../state/route";
import { chooseSnapshots, describeSnapshot } from "../state/snapshot-choice";
import { parseName } from "../state/snapshot-names";

function Lacking({ param }: { param: "snapshot" | "baseline" }) {
  const name = useReport().params[param] ?? "";
  const { commit, digest } = parseName(name) ?? {};
  const what = !commit ? `a snapshot “${name}”` : digest ? `uncommitted edits to ${commit}` : `a commit, ${commit},`;
  return (
    <Notice tone="error">
      {param === "baseline" ? "As its baseline, the" : "The"} link names {what} that this report does not hold.
      {commit && !digest && (
        <>
          {" "}
          To see it, run <RunAgain flag={`${param === "baseline" ? "--base" : "--rev"} ${commit}`} />.
        </>
      )}
    </Notice>
  );
}

/** Stand in for the view, because figures and line numbers from another snapshot could be mistaken for those meant. */
export function UnknownSnapshot() {
  const { unknown, snapshots, params } = useReport();
  const cleared = Object.fromEntries(unknown.map((param) => [param, undefined]));
  const { snapshot, baseline } = chooseSnapshots(snapshots, { ...params, ...cleared });
  return (
    <>
      {unknown.map((param) => (
        <Lacking key={param} param={param} />
      ))}
      <Empty>
        This view can show {describeSnapshot(snapshot)}
        {baseline && `, compared with ${describeSnapshot(baseline)}`}.
        <span class="empty-action">
          <a class="button" href={linkWith(cleared)}>
            Show that instead
          </a>
        </span>
      </Empty>
    </>
  );
}
