import { linkTo } from "../state/route";
import { tabsAround } from "../views/registry";

/** Show the tabs of a view that has several, such as Health. Each tab is an entry of the registry. */
export function ViewTabs({ view }: { view: string }) {
  const tabs = tabsAround(view);
  if (tabs.length === 0) return null;
  return (
    <nav class="tabs page-tabs" aria-label="Tabs of this view">
      {tabs.map(([name, { tab }]) => (
        <a key={name} href={linkTo(name)} aria-current={name === view ? "page" : undefined}>
          {tab}
        </a>
      ))}
    </nav>
  );
}
