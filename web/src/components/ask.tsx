import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type AnswerCache, questionKey } from "../engine/answer-cache";
import type { Arguments, Command, Envelope, Result } from "../engine/engine";
import { ReportContext, useReport } from "../state/report";
import { Empty } from "./layout";
import { CoreText, Notice } from "./notice";

/** The warnings of the answers around this one, which need not be shown again. */
const ShownWarnings = createContext<string[]>([]);

/** Without arguments, nothing is asked. */
export function useAnswer(command: string, args: object | "" | undefined): Envelope | undefined {
  const { answers } = useReport();
  const key = args ? questionKey(command, args) : "";
  const [, redraw] = useState<object>();
  const held = useRef<{ key: string; answers: AnswerCache; envelope?: Envelope }>({ key, answers });
  // A served page gets new `answers` when the store changes.
  const isHeld = () => held.current.key === key && held.current.answers === answers;
  if (!isHeld() || !held.current.envelope) held.current = { key, answers, envelope: answers.peek(key) };
  const { envelope } = held.current;
  function receive(envelope: Envelope) {
    if (isHeld()) held.current = { key, answers, envelope };
    redraw({});
  }
  // Not after the paint, or each answer that leads to another question would cost a frame.
  useLayoutEffect(() => (envelope || !args ? undefined : answers.ask(command, args, receive)), [key, answers]);
  return envelope;
}

interface Props<C extends Command> {
  command: C;
  args: Arguments<C>;
  /** That the core did not compute this for the node is no error, and is said quietly. */
  optional?: boolean;
  /** For a summary of what another page shows in full, with its warnings. It draws nothing while it waits. */
  quiet?: boolean;
  children: (data: Result<C>) => ComponentChildren;
}

/**
 * Asks the core about the reader's snapshot, and draws its answer.
 * While a new answer is on its way, the last drawing stays, dimmed.
 */
export function Ask<C extends Command>({ command, args, optional, quiet, children }: Props<C>) {
  const report = useReport();
  const envelope = useAnswer(command, command.startsWith("api.") ? args : { snapshot: report.snapshot.id, ...args });
  // The drawing that stays keeps the choices that it was made for, and so is not drawn again on its way out.
  const drawnFor = useRef(report);
  if (envelope) drawnFor.current = report;
  const drawing = useRef<ComponentChildren>(!quiet && <p class="waiting">Asking the query engine…</p>);
  if (envelope?.ok) drawing.current = children(envelope.data as Result<C>);
  else if (optional && envelope?.reason === "not_computed")
    drawing.current = (
      <Empty>
        <CoreText text={envelope.error} />
      </Empty>
    );
  else if (envelope)
    drawing.current = (
      <Notice tone="error">
        <CoreText
          text={envelope.error.replace(
            "`node.resolve` finds ids.",
            "It may be in another snapshot, or search may find it.",
          )}
        />
      </Notice>
    );
  const shown = useContext(ShownWarnings);
  const warnings = ((!quiet && envelope?.ok && envelope.warnings) || []).filter((warning) => !shown.includes(warning));
  const allShown = useMemo(() => [...shown, ...warnings], [shown, warnings.join()]);
  return (
    <div class="answer" aria-busy={!envelope}>
      {warnings.length > 0 && (
        <Notice tone="warning">
          <CoreText text={warnings.join(" ")} />
        </Notice>
      )}
      <ReportContext.Provider value={drawnFor.current}>
        <ShownWarnings.Provider value={allShown}>{drawing.current}</ShownWarnings.Provider>
      </ReportContext.Provider>
    </div>
  );
}
