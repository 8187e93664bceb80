"""Decompresses everything in an export, so that a test can search it for text that must not leak."""

import base64
import gzip
import io
import re
import zipfile
from functools import cache
from pathlib import Path

from query_core.dataset.file import SIGNATURE, read_dataset_file


@cache
def unpacked(payload):
    content = gzip.decompress(base64.b64decode(payload))
    if not content.startswith(b"PK"):
        return content
    archive = zipfile.ZipFile(io.BytesIO(content))
    return content + b"".join(map(archive.read, archive.namelist()))


def everything_in(output):
    """Return the bytes of every file, with each gzipped base64 payload decompressed wherever it occurs."""
    files = [file for file in output.rglob("*") if file.is_file()] if output.is_dir() else [output]
    parts = []
    for data in map(Path.read_bytes, files):
        if data.startswith(SIGNATURE):
            parts += map(gzip.decompress, read_dataset_file(data).values())
            continue
        pieces = re.split(rb'(?<=[>"])(H4sI[A-Za-z0-9+/=]+)', data)
        parts += [*pieces[::2], *map(unpacked, pieces[1::2])]
    return b"\n".join(parts)


def found(words, content):
    return {word for word in words if word.encode() in content}
