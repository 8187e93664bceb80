import { Ask } from "../../components/ask";
import { CopyButton } from "../../components/copy";
import { Card } from "../../components/layout";
import { Rows, whole } from "../../components/lists";
import { Path } from "../../components/node-link";
import type { Result } from "../../engine/engine";
import { count } from "../../format";
import type { Snapshot } from "../../model";
import { openingArguments } from "../../queries";
import { useReport } from "../../state/report";

type Selected = Result<"tests.select">;

const FIRST_ROWS = 5;

function Selection({ selected, baseline }: { selected: Selected; baseline: Snapshot }) {
  const { message, selectors, unsupported, elsewhere, runners, basis } = selected;
  const remarks = [
    ...unsupported.map((suite) => suite.message).filter((text) => text !== message),
    ...elsewhere.map(
      ({ selectedFiles, runner, folder }) => `Also ${count(selectedFiles, "test file")} of ${runner} in ${folder}.`,
    ),
  ];
  const isListed = selectors.length > 0 && !unsupported.some((suite) => suite.blocking);
  const flags = `${runners.length > 1 ? " --runner NAME" : ""}${basis === "coverage" ? " --base-coverage FILE" : ""}`;
  return (
    <Card
      title="Tests to run"
      lead={message}
      actions={isListed && runners.length === 1 && <CopyButton label="Copy" text={() => selectors.join(" ")} />}
    >
      {isListed && (
        <Rows list={whole(selectors)} param="tests" first={FIRST_ROWS}>
          {(selector) => (
            <li key={selector} class="item">
              <Path path={selector} />
            </li>
          )}
        </Rows>
      )}
      {isListed && baseline.commit && !baseline.dirty && (
        <p class="list-foot">
          <code>{`coresample tests --base ${baseline.commit.slice(0, 10)}${flags}`}</code>
        </p>
      )}
      {remarks.length > 0 && <p class="list-foot">{remarks.join(" ")}</p>}
    </Card>
  );
}

/** List the tests that the change can break, the likeliest first. */
export function TestsCard({ baseline }: { baseline: Snapshot }) {
  return (
    <Ask command="tests.select" args={openingArguments<"tests.select">(useReport(), "tests")} optional>
      {(selected) => <Selection selected={selected} baseline={baseline} />}
    </Ask>
  );
}
