import { render } from "preact";
import { App, type Contents } from "./app";
import { CoreText, Notice } from "./components/notice";
import { AnswerCache } from "./engine/answer-cache";
import { readBoot, readOpening } from "./engine/embedded";
import type { Engine } from "./engine/engine";
import { followServer, httpEngine, isServed, type ServerStatus } from "./engine/http-engine";
import { startPyodideEngine } from "./engine/pyodide-engine";
import { OPENING_QUERIES } from "./queries";
import { homeView } from "./state/report";
import { currentRoute, openOn } from "./state/route";
import { trackScrolling } from "./state/scroll";
import { chooseSnapshots } from "./state/snapshot-choice";

declare global {
  interface Window {
    coresample: Engine;
  }
}

const root = document.getElementById("app") ?? document.body;
let isShown = false;

async function readContents(answers: AnswerCache): Promise<Contents> {
  const description = await answers.data("api.describe", OPENING_QUERIES.description.arguments);
  const { snapshots } = await answers.data("snapshot.list", OPENING_QUERIES.snapshots.arguments);
  return { answers, description, snapshots };
}

/** Replace the static first screen with the views. On a later call, the views keep their state. */
function show(contents: Contents, server?: ServerStatus): void {
  if (!isShown) {
    const home = homeView(contents.description);
    openOn(
      home === "overview" && chooseSnapshots(contents.snapshots, currentRoute().params).baseline ? "changes" : home,
    );
    trackScrolling();
    root.replaceChildren();
    isShown = true;
  }
  render(<App engine={window.coresample} {...contents} server={server} />, root);
}

function explainFailure(error: Error): void {
  const container = root.querySelector("#without-scripts") ?? root.appendChild(document.createElement("main"));
  container.id = "without-scripts";
  container.replaceChildren(document.createElement("div"));
  render(
    <Notice tone="error">
      <CoreText text={error.message} />
    </Notice>,
    container.children[0] ?? container,
  );
}

async function showExport(): Promise<void> {
  const opening = await readOpening();
  show(await readContents(new AnswerCache(window.coresample, opening.answers)));
}

function showServed(): void {
  let contents: Contents | undefined;
  let revision: string | undefined;
  followServer(async (server) => {
    try {
      if (!contents || (server.revision && server.revision !== revision)) {
        const answers = new AnswerCache(httpEngine, []);
        contents = await readContents(answers);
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
