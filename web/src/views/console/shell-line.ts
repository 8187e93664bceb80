import { commandUrl, isServed } from "../../engine/http-engine";

/** Quote a word for a POSIX shell, which expands nothing between single quotes. */
const quoted = (word: string) => (/^\w[\w./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** Return the shell command that runs the same query. */
export function shellLine(command: string, args: object): string {
  if (isServed()) {
    const url = quoted(commandUrl(command));
    return `curl ${url} -H 'Content-Type: application/json' -d ${quoted(JSON.stringify(args))}`;
  }
  const page = decodeURIComponent(location.pathname.split("/").at(-1) ?? "");
  const report = /\.html$/i.test(page) && page !== "index.html" ? page : ".";
  const words = [command, ...(Object.keys(args).length > 0 ? [JSON.stringify(args)] : [])];
  return `coresample query ${words.map(quoted).join(" ")} --from ${quoted(report)}`;
}
