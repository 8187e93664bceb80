"""Defines the cases that every language goes through. Each is a function that checks one sample.

The file with `symbol` marks holds a function `score` that is the same in every language. By the table in
docs/languages.md:

    | Construct                        | Cyclomatic | Cognitive | Nesting |
    | the function                     | 1          |           |         |
    | a loop                           | 1          | 1         | 1       |
    |   an `if` with `a && b && c`     | 1 + 2      | 2 + 1     | 2       |
    |   an `else if` with `a || b`     | 1 + 1      | 1 + 1     |         |
    |   an `else`                      |            | 1         |         |
    | a switch: two cases, a default   | 2          | 1         | 1       |
    | a lambda that holds one branch   | 1          | 2         | 1       |
    | in all                           | 10         | 10        | 2       |

C has no lambda, so its last branch scores 1 and not 2. The function holds the only `100` of its file.
"""

from collections.abc import Callable
from functools import partial
from posixpath import splitext

from msgspec.structs import astuple

from coresample.extract.file_facts import FileFacts
from coresample.extract.languages.facts import CodeFacts, Symbol
from coresample.extract.roles import role_of
from tests.extract.conformance.sample import Mark, Project, Sample
from tests.extract.inline import facts_of
from tests.resolve.marked import Solved

DEPTH = 2000
WITHOUT_TARGET = (["unresolved"], ["undetermined"])


def same(found, expected, mark: Mark | None = None) -> None:
    place = f"{mark.path}:{mark.line}: " if mark else ""
    assert found == expected, f"{place}expected {expected}, found {found}"


def symbol_at(project: Project, mark: Mark, facts: CodeFacts | None = None) -> Symbol:
    symbols = (facts or project.solved.facts[mark.path]).symbols
    found = [symbol for symbol in symbols if symbol.start_line == mark.line]
    assert found, f"{mark.path}:{mark.line}: no symbol starts here"
    return found[0]


def scored(sample: Sample) -> tuple[Mark, str, CodeFacts]:
    """Return the first line of `score`, and its file's text and facts."""
    (mark,) = sample.project.marks("complexity")
    return mark, sample.project.files[mark.path], sample.project.solved.facts[mark.path]


def names(facts: CodeFacts) -> list[str]:
    return [symbol.name for symbol in facts.symbols]


def symbols(sample: Sample) -> None:
    """Check that the file has exactly the marked symbols. A mark gives a kind, a name and a number of lines."""
    project = sample.project
    same({path: at for path, facts in project.solved.facts.items() if (at := facts.syntax_error_line)}, {})
    expected = {f"{mark.value} from {mark.line}" for mark in project.marks("symbol")}
    found = {
        f"{symbol.kind} {symbol.name} {symbol.end_line - symbol.start_line + 1} from {symbol.start_line}"
        for symbol in scored(sample)[2].symbols
    }
    same(sorted(found - expected), sorted(expected - found))


def signatures(sample: Sample) -> None:
    for mark in sample.project.marks("signature"):
        same(symbol_at(sample.project, mark).signature, mark.value, mark)


def doc_comments(sample: Sample) -> None:
    same(symbol_at(sample.project, scored(sample)[0]).purpose, "Scores a pair.")
    same(symbol_at(sample.project, *sample.project.marks("private")).purpose, "")


def exported(sample: Sample) -> None:
    for mark in (scored(sample)[0], *sample.project.marks("private")):
        same(symbol_at(sample.project, mark).exported, mark.key != "private", mark)


def complexity(sample: Sample) -> None:
    mark = scored(sample)[0]
    same(astuple(symbol_at(sample.project, mark).complexity)[:3], tuple(map(int, mark.value.split())), mark)


def imports(key: str, sample: Sample) -> None:
    links = sample.project.links
    for mark in sample.project.marks(key):
        found = {
            (edge.target, edge.external)
            for edge in links.edges
            for site in edge.sites
            if (edge.source, site.start_line) == (mark.path, mark.line) and not site.implied
        }
        found |= {"unresolved" for each in links.unresolved if (each.source, each.line) == (mark.path, mark.line)}
        same(found, {(mark.value, key == "external_import") if mark.value else "unresolved"}, mark)


def implied_import(sample: Sample) -> None:
    for mark in sample.project.marks("implied_import"):
        edges = (edge for edge in sample.project.links.edges if (edge.source, edge.target) == (mark.path, mark.value))
        same({site.implied for edge in edges for site in edge.sites}, {True}, mark)


def test_role(sample: Sample) -> None:
    for mark in (scored(sample)[0], *sample.project.marks("test_role")):
        facts = FileFacts(b"", code=sample.project.solved.facts[mark.path])
        role = role_of(mark.path, facts, marked_generated=False, assigned={}, folder_role=None)
        same(role, "test" if mark.key == "test_role" else "source", mark)


def calls(key: str, sample: Sample) -> None:
    """Check each marked call. A mark gives the targets of the line's only call, its possible states, or `none`."""
    for mark in sample.project.marks(key):
        found = "; ".join(sample.project.verdicts(mark)) or "none"
        assert found in mark.value.split(" or "), f"{mark.path}:{mark.line}: expected {mark.value}, found {found}"


def saved_otherwise(sample: Sample) -> None:
    for path, facts in sample.project.solved.facts.items():
        stem, extension = splitext(path)
        text = "\ufeff" + sample.project.files[path].replace("\n", "\r\n")
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            assert facts_of(stem + extension.upper(), text.encode(encoding)) == facts, (path, encoding)


def syntax_error(sample: Sample) -> None:
    mark, text, clean = scored(sample)
    broken = facts_of(mark.path, text.replace("100", "100 100"))
    same(names(broken), names(clean))
    same(broken.syntax_error_line, text[: text.index("100")].count("\n") + 1)


def deep_code(sample: Sample) -> None:
    mark, text, clean = scored(sample)
    (branch,) = sample.project.marks("else_if")
    lines = text.splitlines(keepends=True)
    lines[branch.line - 1] *= DEPTH
    bracketed = text.replace("100", "(" * DEPTH + "100" + ")" * DEPTH)
    cyclomatic = symbol_at(sample.project, mark).complexity.cyclomatic
    for source, expected in ((bracketed, cyclomatic), ("".join(lines), cyclomatic + 2 * (DEPTH - 1))):
        facts = Solved({**sample.project.files, mark.path: source}).facts[mark.path]
        same(names(facts), names(clean))
        same(symbol_at(sample.project, mark, facts).complexity.cyclomatic, expected)


def moved_function(sample: Sample) -> None:
    """Check that moving the private function below `score` keeps its hashes, and that an edit changes them."""

    def hashes(facts: CodeFacts) -> dict[str, tuple[int, int, int]]:
        return {it.name: (it.signature_hash, it.body_hash, it.doc_hash) for it in facts.symbols if it.complexity}

    mark, text, clean = scored(sample)
    moved, score = symbol_at(sample.project, *sample.project.marks("private")), symbol_at(sample.project, mark)
    lines, start, end = text.splitlines(keepends=True), moved.start_line - 1, moved.end_line
    after = facts_of(
        mark.path, "".join(lines[:start] + lines[end : score.end_line] + lines[start:end] + lines[score.end_line :])
    )
    assert names(after).index(moved.name) > names(after).index(score.name)
    same(hashes(after), hashes(clean))
    edited = hashes(facts_of(mark.path, text.replace("100", "101")))
    same([name for name in edited if edited[name] != hashes(clean)[name]], [score.name])


def renaming(variant: str, sample: Sample) -> None:
    """Check that the call reaches the declaration marked `target`, and not a decoy that it cannot see."""
    for name in ("work", f"zq7{variant}{sample.language}"):
        for variants in ({variant}, {variant, "decoy"}):
            project = sample.renamed(name, variants)
            same({path for path, facts in project.solved.facts.items() if facts.syntax_error_line}, set())
            (call,) = project.marks("call")
            expected = WITHOUT_TARGET if variant == "nowhere" else [[mark.value] for mark in project.marks("target")]
            found = project.verdicts(call)
            assert found in expected, f"{name} with {sorted(variants)}: expected one of {expected}, found {found}"


_CALLS = (
    "same_file",
    "other_file",
    "self",
    "variable",
    "constructor",
    "override",
    "overload",
    "external",
    "unknown",
    "shadowed",
)

CASES: dict[str, Callable[[Sample], None]] = {
    **{case.__name__: case for case in (symbols, signatures, doc_comments, exported, complexity, test_role)},
    **{key: partial(imports, key) for key in ("tree_import", "external_import", "broken_import")},
    "implied_import": implied_import,
    **{f"{key}_call": partial(calls, key) for key in _CALLS},
    "renamed_in_file": partial(renaming, "same"),
    "renamed_elsewhere": partial(renaming, "other"),
    "renamed_in_type": partial(renaming, "type"),
    "renamed_to_nothing": partial(renaming, "nowhere"),
    **{case.__name__: case for case in (saved_otherwise, syntax_error, deep_code, moved_function)},
}
