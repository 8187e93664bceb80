import type { ComponentChildren } from "preact";

/** Show a message from the core, with the commands and flags between backticks set as code. */
export function CoreText({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

export function Notice({ tone, children }: { tone?: "error" | "warning"; children: ComponentChildren }) {
  return (
    <p class={tone ? `notice notice-${tone}` : "notice"} role={tone === "error" ? "alert" : "note"}>
      {children}
    </p>
  );
}
