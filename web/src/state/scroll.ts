/** Restores the scroll position on Back. The browser cannot do that itself, because the view is rendered later. */

const positions = new Map<number, number>();

export function trackScrolling(): void {
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    if (!history.state) history.replaceState(Math.random(), "");
    positions.set(history.state, scrollY);
  });
}

/** Scroll to the saved position of this history entry, or to the top for a new entry. */
export function restoreScrolling(): void {
  scrollTo(0, positions.get(history.state) ?? 0);
}
