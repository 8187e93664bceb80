import type { ComponentChildren } from "preact";

interface Props {
  title: ComponentChildren;
  /** A sentence under the title. */
  lead?: ComponentChildren;
  /** Controls or links beside the title. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function PageHead({ title, lead, actions, children }: Props) {
  return (
    <header class="page-head">
      <div class="page-title">
        {children}
        <h1>{title}</h1>
        {lead && <p class="lead">{lead}</p>}
      </div>
      {actions && <div class="controls">{actions}</div>}
    </header>
  );
}

export function Card({ title, lead, actions, children }: Props) {
  return (
    <section class="card">
      <header class="card-head">
        <div>
          <h2>{title}</h2>
          {lead && <p class="hint">{lead}</p>}
        </div>
        {actions && <div class="card-actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

interface TabsProps {
  label: string;
  current: string;
  /** The tabs' titles by name. The first tab is the default, so its link has no `tab` parameter. */
  titles: Record<string, string>;
  href: (tab?: string) => string;
}

export function PageTabs({ label, current, titles, href }: TabsProps) {
  return (
    <nav class="tabs page-tabs" aria-label={label}>
      {Object.entries(titles).map(([name, title], index) => (
        <a key={name} href={href(index ? name : undefined)} aria-current={name === current ? "page" : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}

export function Breadcrumbs({ steps }: { steps: [label: string, href: string][] }) {
  return (
    <nav class="breadcrumbs" aria-label="Breadcrumbs">
      {steps.map(([label, href]) => (
        <a key={href} href={href}>
          {label}
        </a>
      ))}
    </nav>
  );
}

/** Show a message that says why a list is empty, and what to change. */
export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty">{children}</p>;
}

/** Draw a bar for a share. It repeats the number beside it, so it is hidden from screen readers. */
export function Bar({ share, tone = "accent" }: { share: number; tone?: "accent" | "heat" | "quiet" }) {
  return (
    <span class={`bar bar-${tone}`} aria-hidden="true">
      <span style={{ width: share > 0 ? `max(3px, ${share * 100}%)` : 0 }} />
    </span>
  );
}
