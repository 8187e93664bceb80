import { useEffect, useRef, useState } from "preact/hooks";

const SHOWN_MS = 4000;

interface Props {
  label: string;
  text: () => string;
  /** The message to show after copying. */
  remark?: string;
  shortcut?: string;
}

/** Render a button that copies text. If the clipboard is blocked, show the text to be copied by hand. */
export function CopyButton({ label, text, remark = "Copied.", shortcut }: Props) {
  const [state, setState] = useState<"copied" | "refused">();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    field.current?.select();
    const timer = state === "copied" ? setTimeout(() => setState(undefined), SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [state]);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      setState("copied");
    } catch {
      setState("refused");
    }
  }
  return (
    <span class="copy">
      <button type="button" class="quiet-button" onClick={copy} aria-keyshortcuts={shortcut}>
        {label}
      </button>
      <span aria-live="polite">
        {state === "copied" && <span class="copy-remark">{remark}</span>}
        {state === "refused" && (
          <input
            ref={field}
            class="copy-remark"
            aria-label="Copy this"
            readOnly
            value={text()}
            onBlur={() => setState(undefined)}
          />
        )}
      </span>
    </span>
  );
}
