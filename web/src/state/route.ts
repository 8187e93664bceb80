/** Reads and writes the page's state, all of which is in the URL's hash, as `#/view?name=value`. */
import { useEffect, useState } from "preact/hooks";

export type Params = Record<string, string | undefined>;
type Changes = Record<string, string | number | undefined>;

interface Route {
  view: string;
  params: Params;
  /** The parameters that were left out of `params` because their values mean nothing, as `name=value`. */
  ignored: string[];
}

/** The parameters that are kept when the reader moves to another view. */
const CARRIED = ["window", "show", "snapshot", "baseline", "quiet"];

const WHOLE_NUMBER = /^\d{1,7}$/;

/** The values that a parameter may have, by its name, or by `view.name` where views use one name differently. */
const VALID = new Map([
  ["window", /^([1-9]\d{0,8}d|lifetime)$/],
  ["show", /^(source|tests|all)$/],
  ...["page", "quiet", "node.line", "node.to", "node.inbound", "node.outbound", "docs.days", "docs.community"].map(
    (name): [string, RegExp] => [name, WHOLE_NUMBER],
  ),
  ["findings.sort", /^(severity|excess|path|rule|value)$/],
  ["findings.status", /^(new|worsened|improved|carryover|resolved|unknown)$/],
  ["map.sort", /^(name|size|colour)$/],
]);

let parsed: Route & { hash: string } = { hash: "", view: "", params: {}, ignored: [] };

/** Return the current route. It is parsed only once for each URL, because every link on the page is built from it. */
export function currentRoute(usual = "overview"): Route {
  const { hash } = location;
  if (hash !== parsed.hash) {
    const [, view = "", query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
    const given = [...new URLSearchParams(query)];
    const bad = given.filter(
      ([name, value]) => (VALID.get(`${view}.${name}`) ?? VALID.get(name))?.test(value) === false,
    );
    const params = Object.fromEntries(given.filter((each) => !bad.includes(each)));
    parsed = { hash, view, params, ignored: bad.filter(([, value]) => value).map((each) => each.join("=")) };
  }
  return { view: parsed.view || usual, params: parsed.params, ignored: parsed.ignored };
}

function formatRoute(view: string, params: Changes): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const query = new URLSearchParams(given).toString().replaceAll("%2F", "/");
  return query ? `#/${view}?${query}` : `#/${view}`;
}

/** Return a link to another view. The `CARRIED` parameters keep their values, unless `params` sets them. */
export function linkTo(view: string, params: Changes = {}): string {
  const current = currentRoute().params;
  return formatRoute(view, {
    ...params,
    ...Object.fromEntries(CARRIED.map((name) => [name, params[name] ?? current[name]])),
  });
}

/**
 * Return a link to the current view with some parameters changed. It leads to the first page, unless `changes` sets
 * one.
 */
export function linkWith(changes: Changes): string {
  const { view, params } = currentRoute();
  return formatRoute(view, { ...params, page: undefined, ...changes });
}

/** Go to the view `usual` if the URL names no view, without adding to the browser's history. */
export function openOn(usual: string): void {
  const { view, params } = currentRoute(usual);
  if (view !== currentRoute().view) location.replace(formatRoute(view, params));
}

export function changeParams(changes: Changes): void {
  location.hash = linkWith(changes);
}

/** Change parameters in the URL without adding to the browser's history. */
export function replaceParams(changes: Changes): void {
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
