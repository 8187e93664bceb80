import type { FunctionComponent } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { CoreText, Notice } from "./components/notice";
import { Explanation } from "./components/term";
import type { AnswerCache } from "./engine/answer-cache";
import { isSite } from "./engine/embedded";
import type { Engine } from "./engine/engine";
import type { ServerStatus } from "./engine/http-engine";
import type { Description, Snapshot } from "./model";
import { useEngineStatus } from "./shell/engine-status";
import { TopBar } from "./shell/top-bar";
import { chooseMoments, type Moments } from "./state/moments";
import { ReportContext } from "./state/report";
import { useRoute } from "./state/route";
import { restoreScrolling } from "./state/scroll";
import { VIEWS } from "./views/registry";
import { warmUp } from "./views/warm-up";

/** Keeps the top bar working when a view cannot be drawn. */
function Guarded({ View }: { View: FunctionComponent }) {
  const [error] = useErrorBoundary((error) => reportError(error));
  return error ? <Notice tone="error">This view could not be drawn: {String(error)}</Notice> : <View />;
}

function MomentNotice({ snapshot, baseline, unknown }: Moments) {
  if (unknown)
    return (
      <Notice tone="error">
        The link names a snapshot “{unknown}” that this report does not hold. Choose one above.
      </Notice>
    );
  if (!baseline || baseline.id <= snapshot.id) return null;
  return <Notice>The baseline is the later of the two snapshots, so changes read backwards in time.</Notice>;
}

export interface Contents {
  answers: AnswerCache;
  description: Description;
  snapshots: Snapshot[];
  openingWindow: string;
}

interface Props extends Contents {
  engine: Engine;
  server?: ServerStatus;
}

export function App({ engine, answers, description, snapshots, openingWindow, server }: Props) {
  const { view, params } = useRoute();
  const status = useEngineStatus(engine);
  const moments = chooseMoments(snapshots, params);
  const current = VIEWS.get(view);
  const project = description.project.name;
  const place = [params.id ?? params.root, current?.title, project].filter(Boolean).join(" · ");
  const [main, hasMoved] = [useRef<HTMLElement>(null), useRef(false)];
  // Before the views' own effects, one of which scrolls to a chosen line.
  useLayoutEffect(() => {
    document.title = `${place} · coresample`;
    restoreScrolling();
    // The link that led here is about to go, and the keyboard would lose its place with it.
    if (hasMoved.current && !document.activeElement?.closest(".top-bar")) main.current?.focus({ preventScroll: true });
    hasMoved.current = true;
  }, [place]);
  const report = { ...moments, answers, description, params, window: params.window ?? openingWindow };
  // A site would have to download what nobody has asked for. A failure here shows where it matters, in a view.
  useEffect(() => {
    engine.ready.then(() => (isSite() ? undefined : warmUp(report))).catch(() => {});
  }, []);
  return (
    <ReportContext.Provider value={report}>
      <TopBar currentTab={current?.under ?? view} state={server?.state ?? status.state} />
      <main ref={main} data-view={view} tabIndex={-1}>
        {status.problem && <Notice tone="error">{status.problem} What is shown without it still holds.</Notice>}
        {server?.problem && (
          <Notice tone="error">
            <CoreText text={server.problem} />
          </Notice>
        )}
        <MomentNotice {...moments} />
        {current ? <Guarded key={view} View={current.View} /> : <Notice>This report has no view “{view}”.</Notice>}
      </main>
      <Explanation />
    </ReportContext.Provider>
  );
}
