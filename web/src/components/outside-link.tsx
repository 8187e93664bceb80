import type { ComponentChildren } from "preact";

/** Render an external link. It opens in a new tab and sends no referrer. */
export function OutsideLink(props: { href: string; class?: string; title?: string; children: ComponentChildren }) {
  return <a {...props} target="_blank" rel="noreferrer" />;
}
