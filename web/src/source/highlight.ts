/** Splits source code into lines of highlighted pieces. Prism only tokenises, so source text never becomes markup. */
import * as Prism from "prismjs/components/prism-core";
import "prismjs/components/prism-clike";
import "prismjs/components/prism-javascript";
import "prismjs/components/prism-typescript";
import "prismjs/components/prism-python";
import "prismjs/components/prism-go";
import "prismjs/components/prism-rust";
import "prismjs/components/prism-java";
import "prismjs/components/prism-kotlin";
import "prismjs/components/prism-c";
import "prismjs/components/prism-cpp";
import "prismjs/components/prism-csharp";
import "prismjs/components/prism-ruby";
import "prismjs/components/prism-php";
import "prismjs/components/prism-swift";
import "prismjs/components/prism-ada";
import "prismjs/components/prism-json";
import "prismjs/components/prism-yaml";
import "prismjs/components/prism-toml";
import "prismjs/components/prism-css";

export interface Piece {
  text: string;
  /** Prism's name for the token, or "" for plain text. */
  kind: string;
}

/** Text with a longer line is probably minified, and Prism's patterns can take seconds on it. */
const LONGEST_HIGHLIGHTED_LINE = 2000;

/** An excerpt may start anywhere in a component, so one grammar serves both its scripts and its markup. */
Prism.languages.component = {
  "markup-comment": { pattern: /<!--[\s\S]*?(?:-->|$)/, greedy: true, inside: { comment: /[\s\S]+/ } },
  tag: { pattern: /<\/[\w.:-]+|(?<![\w$])<[A-Za-z][\w.:-]*/, greedy: true, inside: { keyword: /[\w.:-]+/ } },
  ...Prism.languages.typescript,
};

const GRAMMARS: [RegExp, string][] = [
  [/\.(py[iw]?|ipynb)$/, "python"],
  [/\.[cm]?jsx?$/, "javascript"],
  [/\.[cm]?tsx?$/, "typescript"],
  [/\.(vue|svelte|astro)$/, "component"],
  [/\.go$/, "go"],
  [/\.rs$/, "rust"],
  [/\.java$/, "java"],
  [/\.kts?$/, "kotlin"],
  [/\.c$/, "c"],
  [/\.(h|cc|hh|[ch](pp|xx|\+\+)|[it]pp|inl)$/, "cpp"],
  [/\.cs$/, "csharp"],
  [/\.(rb|rake|gemspec|ru)$/, "ruby"],
  [/\.(php|phtml)$/, "php"],
  [/\.swift$/, "swift"],
  [/\.(ad[abs])$/, "ada"],
  [/\.json[c5]?$/, "json"],
  [/\.ya?ml$/, "yaml"],
  [/\.toml$/, "toml"],
  [/\.(s?css|less)$/, "css"],
];

/** Return the grammar for a file. `language` decides for a script, whose name does not. */
function grammarOf(path: string, language?: string | null): string {
  return GRAMMARS.find(([pattern]) => pattern.test(path.toLowerCase()))?.[1] ?? language ?? "";
}

const WITHOUT_BLOCK_COMMENTS = ["python", "ruby", "ada", "yaml", "toml"];
const WITH_TRIPLE_QUOTES = ["python", "java", "kotlin", "csharp", "swift"];

/**
 * Matches the end of a block comment. Without white space around it, the same characters are probably in a pattern or a
 * glob.
 */
const COMMENT_END = /(^\s*\*+|\s\**\*)\/(\s|$)/m;

function flatten(stream: Prism.TokenStream, kind: string): Piece[] {
  if (typeof stream === "string") return [{ text: stream, kind }];
  if (Array.isArray(stream)) return stream.flatMap((token) => flatten(token, kind));
  return flatten(stream.content, stream.type);
}

function tokenizeLines(lines: string[], grammar: Prism.Grammar): Piece[][] {
  const result: Piece[][] = [[]];
  for (const { text, kind } of flatten(Prism.tokenize(lines.join("\n"), grammar), "")) {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) result.push([]);
      if (part) result.at(-1)?.push({ text: part, kind });
    }
  }
  return result;
}

/** Return the triple quotes that an excerpt lacks if it was cut inside a docstring. */
function missingQuotes(lines: string[], language: string): string {
  return WITH_TRIPLE_QUOTES.includes(language) && lines.join("\n").split('"""').length % 2 === 0 ? '"""' : "";
}

/** Return the comment opener that an excerpt lacks if it starts inside a block comment. */
function missingCommentStart(lines: string[], language: string): string {
  if (WITHOUT_BLOCK_COMMENTS.includes(language)) return "";
  const [beforeAnyStart = ""] = lines.join("\n").split("/*", 1);
  return COMMENT_END.test(beforeAnyStart) ? "/*" : "";
}

/** Return the comment closer to append to an excerpt. Some grammars only recognise a block comment that ends. */
function closing(language: string): string {
  return WITHOUT_BLOCK_COMMENTS.includes(language) ? "" : "*/";
}

/**
 * Return one list of pieces for each line. An excerpt may begin inside a docstring, which would swap the colours of
 * strings and code in all that follows. Highlighting therefore restarts at `safeIndex`, a line that is known to be
 * outside any string.
 */
export function highlight(lines: string[], path: string, safeIndex: number, named?: string | null): Piece[][] {
  const language = grammarOf(path, named);
  const grammar = Prism.languages[language];
  if (!grammar || lines.some((line) => line.length > LONGEST_HIGHLIGHTED_LINE)) {
    return lines.map((text) => [{ text, kind: "" }]);
  }
  const between = (start: string, part: string[], end: string) =>
    tokenizeLines([missingCommentStart(part, language) || start, ...part, end + closing(language)], grammar).slice(
      1,
      -1,
    );
  const [before, after] = [lines.slice(0, safeIndex), lines.slice(safeIndex)];
  return [
    ...between(missingQuotes(before, language), before, ""),
    ...between("", after, missingQuotes(after, language)),
  ];
}

/**
 * Return a function that gives the pieces of a range of lines. It highlights lazily, at most twice as far as it was
 * asked to.
 */
export function highlighter(
  lines: string[],
  path: string,
  safeIndex: number,
  language?: string | null,
): (from: number, to: number) => Piece[][] {
  let done: Piece[][] = [];
  return (from, to) => {
    if (done.length < Math.min(to, lines.length))
      done = highlight(lines.slice(0, Math.max(to, 2 * done.length)), path, safeIndex, language);
    return done.slice(from, to);
  };
}
