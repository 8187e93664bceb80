"""Defines the files that JavaScript names without an import statement, as a URL or a glob does."""

from typing import Literal

from msgspec import Struct

Naming = Literal["module", "path", "url", "page_url", "glob"]
"""How the text is read.

- `module`: as an import's specifier, as in `require.resolve`.
- `path`: relative to the file, as in `/// <reference path>`.
- `url`: relative to the file, or else as a specifier, as bundlers read `new URL("x", import.meta.url)`.
- `page_url`: as the browser reads it, from a page's address.
- `glob`: as a pattern for many files.
"""


class NamedFiles(Struct, array_like=True, gc=False):
    naming: Naming
    written: list[str]
    """One name or, for a glob, its patterns, where `!` starts an exclusion. It is empty if they are computed."""
    start_line: int = 0
    end_line: int = 0
    type_only: bool = False
    deferred: bool = True
    """Whether the files are not run while the naming file loads. That holds for a worker and an asset."""
    required: bool = False
    """Whether no build can make the file, so that it is an error if it is missing."""
    filter: str = ""
    """A regular expression that the paths below a glob's folder must match, as in `require.context`."""
