import { isServed } from "../../engine/http-engine";

/** For a POSIX shell, in which nothing between single quotes is expanded. */
const quoted = (word: string) => (/^\w[\w./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The same question, as a line for a shell. */
export function shellLine(command: string, args: object): string {
  if (isServed()) {
    const url = quoted(`${location.origin}/rpc/${encodeURIComponent(command)}`);
    return `curl ${url} -H 'Content-Type: application/json' -d ${quoted(JSON.stringify(args))}`;
  }
  const page = decodeURIComponent(location.pathname.split("/").at(-1) ?? "");
  const report = /\.html$/i.test(page) && page !== "index.html" ? page : ".";
  const words = [command, ...(Object.keys(args).length > 0 ? [JSON.stringify(args)] : [])];
  return `coresample query ${words.map(quoted).join(" ")} --from ${quoted(report)}`;
}
