import { type ComponentChildren, createContext } from "preact";
import { useContext, useMemo, useRef } from "preact/hooks";
import type { Arguments, Command, Envelope, Result } from "../engine/engine";
import { useAnswer } from "../state/answers";
import { ReportContext, useReport } from "../state/report";
import { Empty } from "./layout";
import { CoreText, Notice } from "./notice";
import { useLasted } from "./use-lasted";

export const ASKING = "Asking the query engine…";
const SLOW_MS = 200;

/** The warnings of the answers around this one, which need not be shown again. */
const ShownWarnings = createContext<string[]>([]);

interface Props<Data> {
  /** That the core did not compute this for the node is no error, and is said quietly. */
  optional?: boolean;
  /** For a summary of what another page shows in full, with its warnings. It draws nothing while it waits. */
  quiet?: boolean;
  /** Said in place of the core's error, whose advice is for scripts, when the snapshot lacks what was asked for. */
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

/** Draws an answer, with its warnings or its error. While a new one is on its way, the last drawing stays, dimmed. */
export function Answer<Data>({ envelope, ...props }: Props<Data> & { envelope?: Envelope<Data> }) {
  const report = useReport();
  // The drawing that stays keeps the choices that it was made for, and so is not drawn again on its way out.
  const last = useRef<{ report: typeof report; drawing: ComponentChildren }>({
    report,
    drawing: !props.quiet && <p class="waiting">{ASKING}</p>,
  });
  if (envelope) last.current = { report, drawing: draw(envelope, props) };
  // Dimming paints all of the last drawing again, so with a delay in CSS every click would pay for it.
  const isSlow = useLasted(!envelope, SLOW_MS);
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

/** Asks the core about the reader's snapshot, and draws its answer. */
export function Ask<C extends Command>({
  command,
  args,
  ...props
}: Props<Result<C>> & { command: C; args: Arguments<C> }) {
  return <Answer envelope={useAnswer(command, args)} {...props} />;
}
