"""Finds the files that are test code by the way in which they are compiled, whatever their paths say."""

from collections.abc import Callable, Mapping

from coresample.extract.file_facts import FileFacts
from coresample.extract.languages.resolution import Project


def compiled_for_tests(facts: Mapping[str, FileFacts], read_text: Callable[[str], str | None]) -> set[str]:
    """Return the Rust files that are only reached through `#[cfg(test)] mod`, or that hold nothing but such code."""
    if not any(each.test_loc for each in facts.values()):
        return set()
    from coresample.extract.languages.rust.layout import Crates

    code = {path: each.code for path, each in facts.items() if each.code and path.lower().endswith(".rs")}
    names = {path: each.names for path, each in code.items() if each.names}
    crates = Crates(Project(code, frozenset(facts), read_text), names)
    return crates.only_for_tests() | {path for path in code if 0 < facts[path].test_loc == facts[path].loc}
