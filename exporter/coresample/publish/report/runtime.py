"""Gathers what a page needs in order to answer queries: the built assets, and the installed query core."""

import io
import zipfile
import zlib
from functools import lru_cache
from pathlib import Path

import query_core

ASSETS = Path(__file__).parent / "assets"


def read_asset(name: str) -> bytes:
    try:
        return (ASSETS / name).read_bytes()
    except FileNotFoundError as error:
        raise FileNotFoundError(f"The report's {name} has not been built. Run `make build` in the checkout.") from error


def compress(content: bytes) -> bytes:
    """Compress in the gzip format. The `gzip` module's header would hold a time, and vary with Python's version."""
    return zlib.compress(content, 6, wbits=31)


def archive_core() -> bytes:
    """Zip the core's sources at export, so that a report's core is never older than its exporter."""
    package = Path(query_core.__file__).parent
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(package.rglob("*.py")):
            archive.writestr(zipfile.ZipInfo(path.relative_to(package.parent).as_posix()), path.read_bytes())
    return buffer.getvalue()


@lru_cache(maxsize=2)
def compress_once(content: bytes) -> bytes:
    """Compress the core or the views, which are the same in every page."""
    return compress(content)


def runtime_parts() -> dict[str, bytes]:
    """Return the gzipped parts that the worker boots from."""
    built = {name: read_asset(f"runtime/{name}.gz") for name in ("worker", "wasm", "stdlib", "packages")}
    return {**built, "core": compress_once(archive_core())}
