"""How bytes travel in a site: as scripts beside its page, since from file:// a page may load nothing else.

The browser's side of this is web/src/engine/site.ts.
"""

import base64
import binascii
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from exporter.files.bounded import read_bounded
from query_core.errors import QueryError

LARGEST_EXPORT = 2_000_000_000
"""Of a report, a dataset, or one file of a site."""

INDEX = "index.html"
# Jekyll and upload-pages-artifact drop names that start with `_`, `.` or `#`.
CHUNK_FOLDER = "coresample-chunks"
CHUNK_PATH = re.compile(rf"{CHUNK_FOLDER}/[0-9a-f]{{32}}\.js")
CHUNK_SIGNATURE = b"/* coresample chunk */"

NO_JEKYLL = ".nojekyll"
NO_JEKYLL_SIGNATURE = b"Written by coresample, so that GitHub Pages does not run Jekyll."

# One line with no line ending, which a checkout could change.
_BEFORE, _AFTER = CHUNK_SIGNATURE + b'document.currentScript.payload="', b'";'
_LINK = re.compile(rf' data-src="({CHUNK_PATH.pattern})"'.encode())


def script_of(payload: bytes) -> bytes:
    return _BEFORE + base64.b64encode(payload) + _AFTER


def path_of(payload: bytes) -> str:
    return f"{CHUNK_FOLDER}/{hashlib.sha256(payload).hexdigest()[:32]}.js"


def paths_of(payloads: Mapping[str, bytes]) -> dict[str, str]:
    return {name: path_of(payloads[name]) for name in sorted(payloads)}


def linked_paths(page: bytes) -> set[str]:
    return {path.decode() for path in _LINK.findall(page)}


def read_payload(folder: Path, path: str) -> bytes:
    """`path` is one that a page links to."""
    advice = "Copy the whole folder, or export it again."
    try:
        script = read_bounded(folder / path, LARGEST_EXPORT, advice)
        payload = base64.b64decode(script.removeprefix(_BEFORE).removesuffix(_AFTER))
    except (FileNotFoundError, NotADirectoryError) as error:
        raise QueryError("corrupt_index", f"The site lacks {path}. {advice}") from error
    except binascii.Error:
        payload = b""
    if path_of(payload) != path:
        raise QueryError("corrupt_index", f"The site's {path} is damaged. {advice}")
    return payload
