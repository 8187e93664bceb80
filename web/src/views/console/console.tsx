import { useLayoutEffect, useState } from "preact/hooks";
import { Answer } from "../../components/ask";
import { type Option, Select } from "../../components/controls";
import { Card, PageHead } from "../../components/layout";
import { CoreText, Notice } from "../../components/notice";
import type { Arguments, Result } from "../../engine/engine";
import { isServed } from "../../engine/http-engine";
import { useEnvelope } from "../../state/answers";
import { useReport } from "../../state/report";
import { changeParams } from "../../state/route";
import { Reply } from "./reply";
import { Fields } from "./schema";

const FIRST_QUESTION = { command: "hotspots.list", args: '{"grain": "function", "window": "365d", "limit": 3}' };

function parse(text: string): object | Error {
  try {
    const value = JSON.parse(text.trim() || "{}");
    return value?.constructor === Object ? value : new Error("The arguments are one JSON object, such as {}.");
  } catch (error) {
    return new Error(`The arguments are not JSON. ${(error as Error).message}`);
  }
}

function Question({ command, args, commands }: typeof FIRST_QUESTION & Pick<Result<"api.schema">, "commands">) {
  const [text, setText] = useState(args);
  useLayoutEffect(() => setText(args), [command, args]);
  const run = () => changeParams({ command, args: text });
  const choose = (name: string) => changeParams({ command: name, args: undefined });
  const options = commands.map(
    ({ name, needsRepository }): Option => [name, needsRepository ? `${name} (needs the repository)` : name],
  );
  return (
    <Card title="Question" lead={<CoreText text={commands.find(({ name }) => name === command)?.description ?? ""} />}>
      <div class="prose question">
        <Select label="Command" value={command} options={options} onChoose={choose} />
        <textarea
          aria-label="Arguments, as JSON"
          placeholder="{}"
          rows={3}
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && run()}
        />
        <button type="button" class="button" onClick={run}>
          Run <kbd>Ctrl Enter</kbd>
        </button>
      </div>
    </Card>
  );
}

const useSchemas = (args: Arguments<"api.schema">) => useEnvelope<Result<"api.schema">>("api.schema", args);

export function ConsoleView() {
  const { params } = useReport();
  const { command, args } = params.command ? { command: params.command, args: params.args ?? "" } : FIRST_QUESTION;
  const parsed = parse(args);
  return (
    <>
      <PageHead
        title="Run any command"
        lead={`This page answers the same commands as the command line${isServed() ? "" : ", by itself"}.`}
      />
      <div class="columns detail-columns">
        <div class="stack">
          <Answer envelope={useSchemas({})}>
            {({ commands }) => <Question command={command} args={args} commands={commands} />}
          </Answer>
          {parsed instanceof Error ? (
            <Notice tone="error">{parsed.message}</Notice>
          ) : (
            <Reply key={command + args} command={command} args={parsed} />
          )}
        </div>
        <Answer envelope={useSchemas({ command })}>
          {(schemas) => (
            <div class="stack">
              <Card title="Arguments">
                <Fields schema={schemas.arguments ?? {}} />
              </Card>
              <Card title="Result">
                <Fields schema={schemas.result ?? {}} />
              </Card>
            </div>
          )}
        </Answer>
      </div>
    </>
  );
}
