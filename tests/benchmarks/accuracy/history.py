"""Compares churn, authors, coupling and function churn over the last year with figures from `git log`."""

import ast
import re
import subprocess
import warnings
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from corpus import Corpus, print_agreement

import coresample

WINDOW, SECONDS = "365d", 365 * 86_400
TOP_FUNCTIONS = 20


class Log:
    """Reads `git log` independently, without any of the exporter's code."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.since = int(self.git("log", "-1", "--format=%ct")) - SECONDS
        listed = corpus.root / ".git-blame-ignore-revs"
        self.ignored = re.findall(r"^[0-9a-f]{40}", listed.read_text(), re.MULTILINE) if listed.exists() else []

    def git(self, *arguments: str) -> str:
        done = subprocess.run(["git", *arguments], cwd=self.corpus.root, check=True, capture_output=True)
        return done.stdout.decode(errors="replace")

    def commits(self, *options: str) -> list[tuple[str, str, str]]:
        """Return the hash, the author's email and the output of each counted commit in the window, newest first."""
        listed = self.git("log", "--no-merges", "--format=%x01%H %ct %aE%x02", *options).split("\x01")[1:]
        headed = [(*entry.partition("\x02")[0].split(" ", 2), entry.partition("\x02")[2]) for entry in listed]
        return [
            (h, who.lower(), rest) for h, at, who, rest in headed if int(at) >= self.since and h not in self.ignored
        ]

    def changes(self) -> list[tuple[str, dict[str, int]]]:
        """Return each commit's author and the lines that it changed in each file, under the file's current name."""
        names: dict[str, str | None] = {path: path for path in self.corpus.paths}
        found = []
        for _, author, output in self.commits(
            "--topo-order", "--numstat", "-z", "-M", "-l5000", f"--since-as-filter={self.since}"
        ):
            lines, renames = {}, {}
            for added, deleted, path, old, new in re.findall(
                r"(\d+|-)\t(\d+|-)\t(?:([^\0]+)|\0([^\0]+)\0([^\0]+))\0", output
            ):
                if name := names.get(path or new):
                    lines[name] = 0 if added == "-" else int(added) + int(deleted)
                if old:
                    renames[old] = names.get(new)
            names |= renames
            found.append((author, lines))
        return found

    def function_churn(self, path: str, span: dict[str, int]) -> dict[str, int]:
        commits = self.commits("-M", f"-L{span['startLine']},{span['endLine']}:{path}")
        return {h[:12]: len(re.findall(r"^[-+]", text.partition("\n@@")[2], re.MULTILINE)) for h, _, text in commits}

    def lines_by_ast(self, commit: str, path: str, name: str) -> int | None:
        """Count the lines that a commit changed in a function. Return None unless both sides have it in this file."""
        spans = []
        for revision in (f"{commit}^", commit):
            try:
                node = ast.parse(self.git("show", f"{revision}:{path}"))
                for part in name.split("."):
                    named = [child for child in node.body if getattr(child, "name", None) == part]
                    node = named[-1]
            except (subprocess.CalledProcessError, SyntaxError, IndexError):
                return None
            spans.append(range(named[0].lineno, node.end_lineno + 1))
        hunks = re.findall(r"^@@ -(\S+) \+(\S+) @@", self.git("show", "-U0", commit, "--", path), re.MULTILINE)
        sides = [
            (span, *map(int, f"{side},1".split(",")[:2]))
            for hunk in hunks
            for span, side in zip(spans, hunk, strict=True)
        ]
        return sum(line in span for span, start, count in sides for line in range(start, start + count))


def main() -> None:
    corpus = Corpus.from_command_line(__doc__)
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        engine = coresample.open(coresample.export(corpus.root, Path(scratch, "a.coresample"), store=scratch))

        def ask(command: str, **arguments: Any) -> Any:
            return engine.query(command, **arguments)["data"]

        log = Log(corpus)
        compare_files(ask, log.changes())
        compare_functions(ask, log)


def compare_files(ask: Any, changes: list[tuple[str, dict[str, int]]]) -> None:
    churn, commits, pairs, by_author = Counter(), Counter(), Counter(), Counter()
    authors = defaultdict(set)
    for author, lines in changes:
        churn.update(lines)
        commits.update(lines.keys())
        by_author[author] += sum(lines.values())
        pairs.update(combinations(sorted(lines), 2) if len(lines) <= 50 else ())
        for path in lines:
            authors[path].add(author)
    names = [f"churn_{WINDOW}", f"churn_{WINDOW}_commits", f"churn_{WINDOW}_authors"]
    files = [row for row in ask("hierarchy.get", depth=8, metrics=names)["nodes"] if row["kind"] == "file"]
    ours = [(row["path"], *row["values"].values()) for row in files if row["values"][names[1]]]
    theirs = [(path, churn[path], commits[path], len(authors[path])) for path in commits]
    print_agreement("Files with their lines, commits and authors", ours, theirs, "git")

    pages = (ask("coupling.list", offset=at, limit=500) for at in range(0, ask("coupling.list")["total"], 500))
    ours = [(row["a"]["path"], row["b"]["path"], row["count"]) for page in pages for row in page["rows"]]
    print_agreement("Coupled pairs with their counts", ours, [(*p, n) for p, n in pairs.items() if n >= 2], "git")

    pages = (ask("ownership.get", offset=at, limit=500) for at in range(0, ask("ownership.get")["total"], 500))
    ours = sorted(row["lines"] for page in pages for row in page["rows"] if row["lines"])
    theirs = sorted(filter(None, by_author.values()))
    print_agreement("Authors, ranked by their lines", list(enumerate(ours)), list(enumerate(theirs)), "git")


def compare_functions(ask: Any, log: Log) -> None:
    """Compare with `git log -L`. Python's `ast` settles differences, unless the commit added or moved the function."""
    rows = ask("hotspots.list", grain="function", window=WINDOW, limit=TOP_FUNCTIONS)["rows"]
    verdicts = Counter()
    for row in rows:
        node = row["node"]
        listed = ask("history.list", id=node["id"], limit=500)["rows"]
        ours = Counter({commit["hash"]: commit["added"] + commit["deleted"] for commit in listed})
        theirs = Counter(log.function_churn(node["path"], node["span"]))
        verdicts["functions with the total of git log -L"] += row["churn"] == theirs.total()
        for commit in sorted(ours + theirs):
            if ours[commit] == theirs[commit]:
                verdicts["commits with the lines of git log -L"] += 1
            elif (by_ast := log.lines_by_ast(commit, node["path"], node["name"])) == ours[commit]:
                verdicts["commits that differ, where ast agrees with us"] += 1
            else:
                verdicts[
                    f"commits that differ, {'before or at a birth or move' if by_ast is None else 'unexplained'}"
                ] += 1
                print(f"  {node['id']} {commit}: ours {ours[commit]}, git log -L {theirs[commit]}, ast {by_ast}")
    print(
        f"Of the top {len(rows)} functions:", *(f"{count} {what}" for what, count in sorted(verdicts.items())), sep="\n"
    )


if __name__ == "__main__":
    main()
