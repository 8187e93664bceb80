/** Formats the rows of an answer as CSV. The columns are the answer's own fields. */
import { csvFormat } from "d3-dsv";

/** Put an apostrophe before text that a spreadsheet would run as a formula, even after leading white space. */
const asText = (text: string) => (/^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(text) ? `'${text}` : text);

function cells(name: string, value: unknown): [string, unknown][] {
  if (typeof value === "string") return [[name, asText(value)]];
  if (typeof value !== "object" || value === null) return [[name, value]];
  if (Array.isArray(value) && value.every((item) => typeof item === "string")) return cells(name, value.join(" | "));
  return Object.entries(value).flatMap(([key, inner]) => cells(name ? `${name}.${key}` : key, inner));
}

/** Format rows as CSV. The text starts with a byte order mark, without which Excel misreads UTF-8. */
export function formatCsv(rows: object[]): string {
  return `\uFEFF${csvFormat(rows.map((row) => Object.fromEntries(cells("", row))))}\n`;
}
