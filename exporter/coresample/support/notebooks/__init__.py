"""Reads Jupyter notebooks. Everything else sees only their cells, and never an output or metadata."""

import re

LARGEST_NOTEBOOK = 100_000_000
"""The size limit in bytes, outputs included. The cells alone have the limit of any other file."""

_COPY = re.compile(r"(?i)\.ipynb([._ -](bak|backup|orig|old|save|copy|tmp|invalid|disabled|txt|json|~?\d+)|[~#]){1,4}$")


def holds_notebook(path: str) -> bool:
    """Return whether a file is a notebook or a backup of one. A backup is not analysed, but it has outputs too."""
    return is_notebook(path) or _COPY.search(path) is not None


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")
