/** Starts the views of an exported page, which carries them compressed to less than half their size. */
import { readViews } from "./engine/embedded";
import { type Engine, unavailable } from "./engine/engine";

/** Run the views' script, which the page's policy allows by its hash, and return the engine that it starts. */
async function startViews(): Promise<Engine> {
  document.body.append(Object.assign(document.createElement("script"), { text: await readViews() }));
  return window.coresample;
}

function explainFailure(error: Error): void {
  const notice = document.querySelector("#without-scripts .notice");
  notice?.setAttribute("role", "alert");
  notice?.replaceChildren(error.message);
}

const started = startViews();
const ready = started.then((engine) => engine.ready);
started.catch(explainFailure);
// The page explains a failure itself, so it need not reach the console unless a script waits for it.
ready.catch(() => {});

// The views replace this stand-in, which lets a script ask questions from the start.
window.coresample = {
  ready,
  query: (command, args) =>
    started.then(
      (engine) => engine.query(command, args),
      (error: Error) => unavailable(error.message),
    ),
};
