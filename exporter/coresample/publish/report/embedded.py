"""Embeds gzipped payloads in a page, as base64 in script elements that the browser does not run, and reads them back.

The browser reads them in web/src/engine/embedded.ts.
"""

import base64
import binascii
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from coresample.inputs.files.own_output import CHUNK_PATH, REPORT_START
from coresample.publish.report.site import read_payload
from query_core.errors import QueryError

_CHUNK = re.compile(rb'<script type="application/gzip" data-chunk="(\w+)">([^<]*)</script>')
_LINKED_CHUNK = re.compile(
    rf'<script type="application/gzip" data-chunk="(\w+)" data-src="({CHUNK_PATH.pattern})">'.encode()
)
END = re.compile(rb'<div id="end-of-report" data-checksum="(\w+)" hidden>')


def encode(payloads: Mapping[str, bytes]) -> dict[str, str]:
    return {name: base64.b64encode(payloads[name]).decode() for name in sorted(payloads)}


def checksum(chunks: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(chunks):
        digest.update(name.encode() + hashlib.sha256(chunks[name]).digest())
    return digest.hexdigest()


def read_chunks(page: bytes, folder: Path | None = None) -> Mapping[str, bytes]:
    """Read the dataset's chunks, still gzipped, from a report. For a site, `folder` is the folder of its page."""
    if not REPORT_START.match(page):
        raise QueryError("missing_index", "This page is not a coresample report.")
    end = END.match(page, max(0, page.rfind(b'<div id="end-of-report"')))
    if end is None:
        raise QueryError("corrupt_index", "The report is incomplete: its end is missing. Download or export it again.")
    damaged = QueryError("corrupt_index", "The report's dataset is damaged. Download or export it again.")
    try:
        chunks = {name.decode(): base64.b64decode(text) for name, text in _CHUNK.findall(page)}
    except binascii.Error as error:
        raise damaged from error
    if folder:
        chunks |= {name.decode(): read_payload(folder, path.decode()) for name, path in _LINKED_CHUNK.findall(page)}
    if checksum(chunks) != end[1].decode():
        raise damaged
    if not chunks:
        raise QueryError("missing_index", "This report holds its first screen only, and no dataset.")
    return chunks
