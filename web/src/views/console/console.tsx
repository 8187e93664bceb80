import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Answer, ASKING } from "../../components/ask";
import { CopyButton } from "../../components/copy";
import { saveFile } from "../../components/download";
import { Card, Empty, PageHead } from "../../components/layout";
import { CoreText, Notice } from "../../components/notice";
import type { Arguments, Envelope, Result } from "../../engine/engine";
import { isServed } from "../../engine/http-engine";
import { formatNumber } from "../../format";
import { SourceLines } from "../../source/source-lines";
import { useEnvelope } from "../../state/answers";
import { useReport } from "../../state/report";
import { change } from "../../state/route";
import { Fields } from "./schema";
import { shellLine } from "./shell-line";

const FIRST_QUESTION = { command: "hotspots.list", args: '{"grain": "function", "window": "365d", "limit": 3}' };
const MOST_LINES = 1000;
/** They write, or work on the repository. Neither a link nor a change of the store may set one off. */
const RUN_BY_HAND = ["snapshot.save", "snapshot.verify", "snapshot.freshness"];

function parse(text: string): object | Error {
  try {
    const value = JSON.parse(text.trim() || "{}");
    return value?.constructor === Object ? value : new Error("The arguments are one JSON object, such as {}.");
  } catch (error) {
    return new Error(`The arguments are not JSON. ${(error as Error).message}`);
  }
}

function Reply({ command, args }: { command: string; args: object }) {
  const byHand = useReport().description.dataset === "live" && RUN_BY_HAND.includes(command);
  const [run, setRun] = useState<{ envelope?: Envelope }>();
  const envelope = useEnvelope(command, byHand ? undefined : args) ?? run?.envelope;
  const awaitsConsent = byHand && !run;
  async function consent() {
    setRun({});
    setRun({ envelope: await window.coresample.query(command, args) });
  }
  const json = useMemo(() => JSON.stringify(envelope, null, 2), [envelope]);
  const lines = json?.split("\n") ?? [];
  const line = shellLine(command, args);
  const save = () => saveFile(`${command}.json`, "application/json", `${json}\n`);
  return (
    <>
      <Card title="The same from a shell" actions={<CopyButton label="Copy" text={() => line} />}>
        <code class="prose shell-line">{line}</code>
      </Card>
      <Card
        title="Answer"
        actions={
          envelope && (
            <button type="button" class="quiet-button" onClick={save}>
              JSON ↓
            </button>
          )
        }
      >
        {byHand && (
          <Empty>
            <button type="button" class="button" disabled={run && !run.envelope} onClick={consent}>
              Run {command} on the repository
            </button>
          </Empty>
        )}
        <div class="answer" aria-busy={!envelope && !awaitsConsent}>
          {envelope ? (
            <SourceLines path="answer.js" startLine={1} text={lines.slice(0, MOST_LINES).join("\n")} />
          ) : (
            !awaitsConsent && <p class="waiting">{ASKING}</p>
          )}
        </div>
        {lines.length > MOST_LINES && (
          <p class="source-gap">
            The first {formatNumber(MOST_LINES)} of {formatNumber(lines.length)} lines. The download has them all.
          </p>
        )}
      </Card>
    </>
  );
}

function Question({ command, args, commands }: typeof FIRST_QUESTION & Pick<Result<"api.schema">, "commands">) {
  const [text, setText] = useState(args);
  useLayoutEffect(() => setText(args), [command, args]);
  const run = () => change({ command, args: text });
  const choose = (name: string) => change({ command: name, args: undefined });
  return (
    <Card title="Question" lead={<CoreText text={commands.find(({ name }) => name === command)?.description ?? ""} />}>
      <div class="prose question">
        <label class="choice">
          <span>Command</span>
          <select value={command} onChange={({ currentTarget }) => choose(currentTarget.value)}>
            {commands.map(({ name, needsRepository }) => (
              <option key={name} value={name}>
                {name} {needsRepository && "(needs the repository)"}
              </option>
            ))}
          </select>
        </label>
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
        title="Ask anything else"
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
