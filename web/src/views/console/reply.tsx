import { useMemo, useState } from "preact/hooks";
import { ASKING } from "../../components/ask";
import { CopyButton } from "../../components/copy";
import { saveFile } from "../../components/download";
import { Card, Empty } from "../../components/layout";
import { CoreText, Notice } from "../../components/notice";
import type { Envelope } from "../../engine/engine";
import { formatNumber } from "../../format";
import { SourceLines } from "../../source/source-lines";
import { useEnvelope } from "../../state/answers";
import { useReport } from "../../state/report";
import { shellLine } from "./shell-line";

const MAX_LINES = 1000;
/**
 * These commands write or work on the repository, so only a click may run them, never a link or a change to the store.
 */
const NEEDS_CONSENT = ["snapshot.save", "snapshot.verify", "snapshot.freshness"];

export function Reply({ command, args }: { command: string; args: object }) {
  const needsConsent = useReport().description.dataset === "live" && NEEDS_CONSENT.includes(command);
  const [run, setRun] = useState<{ envelope?: Envelope }>();
  const envelope = useEnvelope(command, needsConsent ? undefined : args) ?? run?.envelope;
  const awaitsConsent = needsConsent && !run;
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
        {needsConsent && (
          <Empty>
            <button type="button" class="button" disabled={run && !run.envelope} onClick={consent}>
              Run {command} on the repository
            </button>
          </Empty>
        )}
        {envelope?.ok &&
          envelope.warnings?.map((warning) => (
            <Notice key={warning} tone="warning">
              <CoreText text={warning} />
            </Notice>
          ))}
        <div class="answer" aria-busy={!envelope && !awaitsConsent}>
          {envelope ? (
            <SourceLines path="answer.js" startLine={1} text={lines.slice(0, MAX_LINES).join("\n")} />
          ) : (
            !awaitsConsent && <p class="waiting">{ASKING}</p>
          )}
        </div>
        {lines.length > MAX_LINES && (
          <p class="source-gap">
            The first {formatNumber(MAX_LINES)} of {formatNumber(lines.length)} lines. The download has them all.
          </p>
        )}
      </Card>
    </>
  );
}
