import { render } from "preact";
import { App, type Contents } from "./app";
import { CoreText, Notice } from "./components/notice";
import { AnswerCache } from "./engine/answer-cache";
import { readBoot, readOpening } from "./engine/embedded";
import type { Engine } from "./engine/engine";
import { followServer, httpEngine, isServed, type ServerStatus } from "./engine/http-engine";
import { startPyodideEngine } from "./engine/pyodide-engine";
import { FILE_SETS, MOST_SNAPSHOTS } from "./queries";
import { chooseMoments } from "./state/moments";
import { homeView } from "./state/report";
import { currentRoute, openOn } from "./state/route";
import { rememberScrolling } from "./state/scroll";

declare global {
  interface Window {
    coresample: Engine;
  }
}

const root = document.getElementById("app") ?? document.body;
let isShown = false;

async function readContents(answers: AnswerCache, openingWindow: string): Promise<Contents> {
  const description = await answers.data("api.describe", {});
  const { snapshots } = await answers.data("snapshot.list", { limit: MOST_SNAPSHOTS });
  return { answers, description, snapshots, openingWindow };
}

/** Replaces the first screen with the views. Shown again, they keep their state. */
function show(contents: Contents, server?: ServerStatus): void {
  if (!isShown) {
    const home = homeView(contents.description);
    openOn(home === "overview" && chooseMoments(contents.snapshots, currentRoute().params).baseline ? "changes" : home);
    rememberScrolling();
    root.replaceChildren();
    isShown = true;
  }
  render(<App engine={window.coresample} {...contents} server={server} />, root);
}

function explainFailure(error: Error): void {
  const place = root.querySelector("#without-scripts") ?? root.appendChild(document.createElement("main"));
  place.id = "without-scripts";
  place.replaceChildren(document.createElement("div"));
  render(
    <Notice tone="error">
      <CoreText text={error.message} />
    </Notice>,
    place.children[0] ?? place,
  );
}

async function showExport(): Promise<void> {
  const opening = await readOpening();
  show(await readContents(new AnswerCache(window.coresample, opening.answers), opening.window));
}

async function suggestedWindow(answers: AnswerCache): Promise<string> {
  return (await answers.data("overview.get", { exclude_roles: FILE_SETS.source.excludeRoles })).suggestedWindow;
}

function showServed(): void {
  let contents: Contents | undefined;
  let revision: string | undefined;
  followServer(async (server) => {
    try {
      if (!contents || (server.revision && server.revision !== revision)) {
        const answers = new AnswerCache(httpEngine, []);
        contents = await readContents(answers, contents?.openingWindow ?? (await suggestedWindow(answers)));
        revision = server.revision;
      }
      show(contents, server);
    } catch (error) {
      if (contents) show(contents, { state: "stale", problem: (error as Error).message });
      else explainFailure(error as Error);
      throw error;
    }
  });
}

if (isServed()) {
  window.coresample = httpEngine;
  showServed();
} else {
  window.coresample = startPyodideEngine(readBoot(showExport().catch(explainFailure)));
}
