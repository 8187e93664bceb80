import { type ComponentChildren, createContext } from "preact";
import { useContext, useMemo, useRef } from "preact/hooks";
import type { Arguments, Command, Envelope, Result } from "../engine/engine";
import { useAnswer } from "../state/answers";
import { ReportContext, useReport } from "../state/report";
import { Empty } from "./layout";
import { CoreText, Notice } from "./notice";
import { useHasLasted } from "./use-has-lasted";

export const ASKING = "Asking the query engine…";
const SLOW_MS = 200;

/** Holds the warnings that enclosing answers already show, so that a nested answer does not repeat them. */
const ShownWarnings = createContext<string[]>([]);

interface Props<Data> {
  /** Show a `not_computed` failure as an empty state, and not as an error. */
  optional?: boolean;
  /** Show no warnings and no waiting message. This suits a summary of something that another page shows in full. */
  quiet?: boolean;
  /** The text to show for a `not_found` failure, in place of the core's message, which is written for scripts. */
  notFound?: string;
  children: (data: Data) => ComponentChildren;
}

function draw<Data>(envelope: Envelope<Data>, { optional, notFound, children }: Props<Data>): ComponentChildren {
  if (envelope.ok) return children(envelope.data);
  const error = (envelope.reason === "not_found" && notFound) || <CoreText text={envelope.error} />;
  return optional && envelope.reason === "not_computed" ? (
    <Empty>{error}</Empty>
  ) : (
    <Notice tone="error">{error}</Notice>
  );
}

/** Render an answer with its warnings, or its error. While a new answer is pending, the previous one stays, dimmed. */
export function Answer<Data>({ envelope, ...props }: Props<Data> & { envelope?: Envelope<Data> }) {
  const report = useReport();
  // The previous content keeps the context that it was rendered with, so it does not render again before it goes.
  const last = useRef<{ report: typeof report; drawing: ComponentChildren }>({
    report,
    drawing: !props.quiet && <p class="waiting">{ASKING}</p>,
  });
  if (envelope) last.current = { report, drawing: draw(envelope, props) };
  // Dimming repaints all of the previous content. A delay in CSS would make every click pay for that repaint.
  const isSlow = useHasLasted(!envelope, SLOW_MS);
  const shown = useContext(ShownWarnings);
  const own = (!props.quiet && envelope?.ok && envelope.warnings) || [];
  const warnings = own.filter((warning) => !shown.includes(warning));
  const allShown = useMemo(() => [...shown, ...warnings], [shown, warnings.join()]);
  return (
    <div class={isSlow ? "answer slow" : "answer"} aria-busy={!envelope}>
      {warnings.length > 0 && (
        <Notice tone="warning">
          <CoreText text={warnings.join(" ")} />
        </Notice>
      )}
      <ReportContext.Provider value={last.current.report}>
        <ShownWarnings.Provider value={allShown}>{last.current.drawing}</ShownWarnings.Provider>
      </ReportContext.Provider>
    </div>
  );
}

/** Query the core about the selected snapshot, and render the answer. */
export function Ask<C extends Command>({
  command,
  args,
  ...props
}: Props<Result<C>> & { command: C; args: Arguments<C> }) {
  return <Answer envelope={useAnswer(command, args)} {...props} />;
}
