import type { FunctionComponent } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { CoreText, Notice } from "./components/notice";
import { Explanation } from "./components/term";
import type { AnswerCache } from "./engine/answer-cache";
import { isSite } from "./engine/embedded";
import type { Engine } from "./engine/engine";
import type { ServerStatus } from "./engine/http-engine";
import type { Description, Snapshot } from "./model";
import { OPENING_WINDOW } from "./queries";
import { useEngineStatus } from "./shell/engine-status";
import { ReloadNotice, useMissingChunk } from "./shell/reload-notice";
import { TopBar } from "./shell/top-bar";
import { UnknownSnapshot } from "./shell/unknown-snapshot";
import { ViewTabs } from "./shell/view-tabs";
import { keepFocusIn } from "./state/focus";
import { ReportContext } from "./state/report";
import { useRoute } from "./state/route";
import { restoreScrolling } from "./state/scroll";
import { chooseSnapshots, isEarlier, type SnapshotChoice } from "./state/snapshot-choice";
import { VIEWS } from "./views/registry";
import { warmUp } from "./views/warm-up";

/** Catch a view's rendering error, so that the top bar keeps working. */
function ErrorBoundary({ View }: { View: FunctionComponent }) {
  const [error] = useErrorBoundary((error) => reportError(error));
  return error ? <Notice tone="error">This view could not be drawn: {String(error)}</Notice> : <View />;
}

function SnapshotNotice({ snapshot, baseline }: SnapshotChoice) {
  if (!baseline || !isEarlier(snapshot, baseline)) return null;
  return <Notice>The baseline is the later of the two snapshots, so changes read backwards in time.</Notice>;
}

export interface Contents {
  answers: AnswerCache;
  description: Description;
  snapshots: Snapshot[];
}

interface Props extends Contents {
  engine: Engine;
  server?: ServerStatus;
}

export function App({ engine, answers, description, snapshots, server }: Props) {
  const { view, params, ignored } = useRoute();
  const status = useEngineStatus(engine);
  const needsReload = useMissingChunk();
  const snapshotChoice = chooseSnapshots(snapshots, params);
  const current = VIEWS.get(view);
  const project = description.project.name;
  const pageTitle = [params.id ?? params.root, current?.title, project].filter(Boolean).join(" · ");
  const [main, hasMoved] = [useRef<HTMLElement>(null), useRef(false)];
  // This must run before the views' own effects, because one of them scrolls to a chosen line.
  useLayoutEffect(() => {
    document.title = `${pageTitle} · coresample`;
    restoreScrolling();
    // The link that was clicked is about to be removed, and the keyboard focus would be lost with it.
    if (hasMoved.current && !document.activeElement?.closest(".top-bar")) main.current?.focus({ preventScroll: true });
    hasMoved.current = true;
  }, [pageTitle]);
  useLayoutEffect(() => void (main.current && keepFocusIn(main.current)), []);
  const report = { ...snapshotChoice, answers, description, params, window: params.window ?? OPENING_WINDOW };
  // A site is not warmed up, as it would download data that nobody asked for. The views report their own failures.
  useEffect(() => {
    engine.ready.then(() => (isSite() ? undefined : warmUp(report))).catch(() => {});
  }, []);
  return (
    <ReportContext.Provider value={report}>
      <TopBar currentTab={current?.under ?? view} state={needsReload ? "reload" : (server?.state ?? status.state)} />
      <main ref={main} data-view={view} tabIndex={-1}>
        {needsReload && <ReloadNotice />}
        {status.problem && !needsReload && (
          <Notice tone="error">{status.problem} What is already shown is still correct.</Notice>
        )}
        {server?.problem && (
          <Notice tone="error">
            <CoreText text={server.problem} />
          </Notice>
        )}
        {ignored.length > 0 && (
          <Notice tone="warning">
            This link has a value that is not valid, so the default is shown: <code>{ignored.join(", ")}</code>
          </Notice>
        )}
        {snapshotChoice.unknown.length > 0 ? (
          <UnknownSnapshot />
        ) : (
          <>
            <SnapshotNotice {...snapshotChoice} />
            <ViewTabs view={view} />
            {current ? (
              <ErrorBoundary key={view} View={current.View} />
            ) : (
              <Notice>This report has no view “{view}”.</Notice>
            )}
          </>
        )}
      </main>
      <Explanation />
    </ReportContext.Provider>
  );
}
