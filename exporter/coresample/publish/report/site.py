"""Stores a site's payloads as scripts beside its page, because a page on file:// may load nothing else.

The browser loads them in web/src/engine/site.ts.
"""

import base64
import binascii
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from coresample.inputs.files.bounded import read_bounded
from coresample.inputs.files.own_output import CHUNK_FOLDER, CHUNK_PATH, CHUNK_SIGNATURE
from query_core.errors import QueryError

LARGEST_EXPORT = 2_000_000_000
"""The most bytes that are read from a report, a dataset, or one file of a site."""

NO_JEKYLL = ".nojekyll"

# A script is one line with no line ending, because a git checkout could change a line ending.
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


def is_chunk_file(file: Path) -> bool:
    with file.open("rb") as stream:
        return stream.read(len(CHUNK_SIGNATURE)) == CHUNK_SIGNATURE


def read_payload(folder: Path, path: str) -> bytes:
    """Read the payload of a script that a site's page links to, and check it against the hash in its name."""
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
