import { commandUrl, isServed } from "../../engine/http-engine";

/** Quote a word for a POSIX shell, which expands nothing between single quotes. */
const quoted = (word: string) => (/^\w[\w./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

function reportPath(): string {
  const page = decodeURIComponent(location.pathname.split("/").at(-1) ?? "");
  return /\.html$/i.test(page) && page !== "index.html" ? page : ".";
}

/** Return the shell command that runs the same query. */
export function shellLine(command: string, args: object): string {
  if (isServed()) {
    const url = quoted(commandUrl(command));
    return `curl ${url} -H 'Content-Type: application/json' -d ${quoted(JSON.stringify(args))}`;
  }
  const words = [command, ...(Object.keys(args).length > 0 ? [JSON.stringify(args)] : [])];
  return `coresample query ${words.map(quoted).join(" ")} --from ${quoted(reportPath())}`;
}

/** Return the shell command that runs a SQL query. Double quotes read best, where they leave nothing to expand. */
export function sqlLine(query: string, snapshot?: number): string {
  const text = /["$`\\!]/.test(query) ? quoted(query) : `"${query}"`;
  return `coresample sql ${text} --from ${quoted(reportPath())}${snapshot ? ` --snapshot ${snapshot}` : ""}`;
}
