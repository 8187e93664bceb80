/** The whole state of the page lives in the URL's hash, as `#/view?name=value`. */
import { useEffect, useState } from "preact/hooks";

export type Params = Record<string, string | undefined>;
type Changes = Record<string, string | number | undefined>;

interface Route {
  view: string;
  params: Params;
}

/** Choices that follow the reader from view to view. */
const CARRIED = ["window", "show", "snapshot", "baseline", "quiet"];

let parsed = { hash: "", view: "", params: {} };

/** Parsed once for each URL, since every link on the page starts from it. */
export function currentRoute(usual = "overview"): Route {
  const { hash } = location;
  if (hash !== parsed.hash) {
    const [, view = "", query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
    parsed = { hash, view, params: Object.fromEntries(new URLSearchParams(query)) };
  }
  return { view: parsed.view || usual, params: parsed.params };
}

function formatRoute(view: string, params: Changes): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const query = new URLSearchParams(given).toString().replaceAll("%2F", "/");
  return query ? `#/${view}?${query}` : `#/${view}`;
}

/** A link to another view. A carried choice is kept, unless `params` names it. */
export function linkTo(view: string, params: Changes = {}): string {
  const current = currentRoute().params;
  return formatRoute(view, {
    ...params,
    ...Object.fromEntries(CARRIED.map((name) => [name, params[name] ?? current[name]])),
  });
}

/** A link to this view with some choices changed. Any change leads back to the first page. */
export function linkWith(changes: Changes): string {
  const { view, params } = currentRoute();
  return formatRoute(view, { ...params, page: undefined, ...changes });
}

/** Makes `usual` the view of a URL that names none, without a step in the browser's history. */
export function openOn(usual: string): void {
  const { view, params } = currentRoute(usual);
  if (view !== currentRoute().view) location.replace(formatRoute(view, params));
}

export function change(changes: Changes): void {
  location.hash = linkWith(changes);
}

/** Changes the URL without a step in the browser's history. */
export function amend(changes: Changes): void {
  const { view, params } = currentRoute();
  history.replaceState(history.state, "", formatRoute(view, { ...params, ...changes }));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(() => currentRoute());
  useEffect(() => {
    const update = () => setRoute(currentRoute());
    if (currentRoute().params !== route.params) update();
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}
