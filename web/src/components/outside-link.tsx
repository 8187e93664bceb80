import type { ComponentChildren } from "preact";

/** A link that leaves the report. It opens a new tab, and does not say where the reader came from. */
export function OutsideLink(props: { href: string; class?: string; title?: string; children: ComponentChildren }) {
  return <a {...props} target="_blank" rel="noreferrer" />;
}
