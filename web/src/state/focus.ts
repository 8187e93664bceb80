/** Keeps the keyboard's place when the focused control is removed, as a filter is once it has been chosen. */

const CONTROLS = "a[href], button, input, select";

const nameOf = (control: Element) =>
  control.getAttribute("aria-label") ?? (control.closest("label")?.firstChild ?? control).textContent;

/** Move the focus to a part of the page that is no control. Tab then continues from there. */
export function focusRegion(region: HTMLElement): void {
  if (!region.hasAttribute("tabindex")) region.tabIndex = -1;
  region.focus({ preventScroll: true });
}

/** Give a removed control's focus to one of the same name, or else to the nearest element around it that remains. */
export function keepFocusIn(main: HTMLElement): void {
  let last: { name: string | null; path: HTMLElement[] } | undefined;
  main.addEventListener("focusin", (event) => {
    const path = event.composedPath().filter((each) => each instanceof HTMLElement);
    last = { name: path[0]?.matches(CONTROLS) ? nameOf(path[0]) : null, path };
  });
  new MutationObserver(() => {
    if (!last || last.path[0]?.isConnected) return;
    const { name, path } = last;
    last = undefined;
    const around = path.find((each) => each.isConnected);
    if (!around || document.activeElement !== document.body) return;
    const twin = name && [...around.querySelectorAll<HTMLElement>(CONTROLS)].find((each) => nameOf(each) === name);
    if (twin) twin.focus({ preventScroll: true });
    else focusRegion(around);
  }).observe(main, { childList: true, subtree: true });
}
