/** Suggests columns and keywords for the word that is being typed. */
import { describeWindow } from "../../format";
import type { Column } from "./question";

export interface Suggestion {
  name: string;
  description: string;
}

/** `table.list` gives each windowed column in this window, and the others follow from it. */
const LISTED_WINDOW = "90d";
const WINDOWS = ["30d", LISTED_WINDOW, "365d", "lifetime"];
const MOST_SUGGESTIONS = 8;

/** List each windowed column once for each of the usual windows, and for `extra`. */
export function inWindows(columns: Column[], extra?: string): Column[] {
  const windows = [...new Set([...(extra ? [extra] : []), ...WINDOWS])];
  return columns.flatMap((column) =>
    column.name.includes(`_${LISTED_WINDOW}`)
      ? windows.map((window) => ({
          ...column,
          name: column.name.replace(LISTED_WINDOW, window),
          description: column.description.replace(describeWindow(LISTED_WINDOW), describeWindow(window)),
        }))
      : [column],
  );
}

/** Return the start of the word that ends the text. It is empty inside quotes. */
export function wordBefore(text: string): string {
  const isQuoted = text.split("'").length % 2 === 0;
  return isQuoted ? "" : (/(?:^|\W)([a-z]\w*)$/i.exec(text)?.[1] ?? "");
}

/** Suggest the names that start with the word, then those that hold it, and then those whose meaning does. */
export function suggest(word: string, columns: Column[], keywords: string[]): Suggestion[] {
  const typed = word.toLowerCase();
  if (!typed || keywords.includes(typed)) return [];
  const all = [
    ...keywords.map((name) => ({ name, description: "" })),
    ...inWindows(columns, /_([1-9]\d{0,8}d)/.exec(typed)?.[1]),
  ];
  const found = new Set([
    ...all.filter(({ name }) => name.startsWith(typed)),
    ...all.filter(({ name }) => typed.length > 1 && name.includes(typed)),
    ...all.filter(({ description }) => typed.length > 3 && description.toLowerCase().includes(typed)),
  ]);
  return [...found].filter(({ name }) => name !== typed).slice(0, MOST_SUGGESTIONS);
}
