"""Tells whether two versions of a file differ only in white space that cannot change what the file means."""

import re

from coresample.extract.languages import language_of_content

# In other files, such as Python, YAML, Markdown and makefiles, only the ends of lines are free.
_FREELY_LAID_OUT = (".json", ".css", ".scss", ".less", ".html", ".xml", ".svg", ".toml")
_QUOTE = re.compile("[\"'`/]")


def only_whitespace(path: str, old: list[str], new: list[str]) -> bool:
    """Lines that were joined or split do not count as white space, nor do spaces that may be in a string."""
    language = language_of_content(path, "".join(new[:1]).encode(errors="replace"))
    is_free = language.name != "python" if language else path.lower().endswith(_FREELY_LAID_OUT)
    if language or is_free:
        old, new = ([line for line in lines if line.strip()] for lines in (old, new))
    return len(old) == len(new) and all(
        before == after or _essence(before, is_free=is_free) == _essence(after, is_free=is_free)
        for before, after in zip(old, new, strict=True)
    )


def _essence(line: str, *, is_free: bool) -> str:
    if not is_free:
        return line.rstrip()
    start = quote.start() if (quote := _QUOTE.search(line)) else len(line)
    return " ".join(line[:start].split()) + line[start:].rstrip()
