"""Renders a dataset as one HTML page, or as a site: a page with its chunks beside it."""

import base64
import hashlib
from collections.abc import Mapping

import jinja2
import msgspec

from exporter.dataset.chunked import Dataset
from exporter.report import embedded, site
from exporter.report.opening import Opening, answer_opening
from exporter.report.runtime import compress, read_asset, runtime_parts
from query_core.model.history import in_words
from query_core.prose import counted

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("exporter.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["number"] = "{:,.0f}".format
_TEMPLATES.filters["figure"] = "{:,.10g}".format
_TEMPLATES.globals.update(counted=counted, in_words=in_words)


class EmbeddedEngine(msgspec.Struct, frozen=True):
    """What a page holds beyond its first screen. The three mappings are payloads by name, in base64."""

    script: str
    script_hash: str
    notices: str
    answers: dict[str, str]
    runtime: dict[str, str]
    chunks: dict[str, str]
    linked: bool
    """In a site, `runtime` and `chunks` hold the paths of the payloads."""


def prepare(*, engine: bool) -> None:
    """Does what every page needs, whatever its data."""
    for name in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(name)
    if engine:
        runtime_parts()


def render_page(chunks: Dataset, *, engine: bool = True) -> bytes:
    """Without `engine`, the page is the first screen alone."""
    return _render(chunks, runtime_parts() if engine else None, linked=False)


def render_site(chunks: Dataset, *, engine: bool = True) -> tuple[bytes, dict[str, bytes]]:
    """The page, and the scripts that it loads, by path."""
    runtime = runtime_parts() if engine else None
    payloads = [*runtime.values(), *chunks.values()] if runtime else []
    return _render(chunks, runtime, linked=True), {site.path_of(part): site.script_of(part) for part in payloads}


def render_served_page() -> bytes:
    """The page of `coresample serve`. It holds no data and no runtime, and asks the server."""
    return _TEMPLATES.get_template("served.html").render(notices=read_asset("ui-notices.txt").decode()).encode()


def _render(chunks: Dataset, runtime: Mapping[str, bytes] | None, *, linked: bool) -> bytes:
    opening = answer_opening(chunks.core)
    page = _TEMPLATES.get_template("page.html").render(
        overview=opening.data("overview.get"),
        review=opening.data("review.get"),
        changes=opening.data("changes.get"),
        documents=opening.data("docs.meta"),
        care=opening.data("docs.maintenance"),
        snapshots=opening.data("snapshot.list")["snapshots"],
        labels={metric["name"]: metric["label"] for metric in opening.data("api.describe")["metrics"]},
        styles=read_asset("app.css").decode(),
        engine=_embed_engine(chunks, runtime, opening, linked=linked) if runtime else None,
        checksum=embedded.checksum(chunks if runtime else {}),
    )
    return embedded.SIGNATURE + b"\n" + page.encode()


def _embed_engine(
    chunks: Mapping[str, bytes], runtime: Mapping[str, bytes], opening: Opening, *, linked: bool
) -> EmbeddedEngine:
    carry = site.paths_of if linked else embedded.encode
    script = read_asset("app.js")
    return EmbeddedEngine(
        script=script.decode(),
        script_hash=base64.b64encode(hashlib.sha256(script).digest()).decode(),
        notices=b"\n".join(map(read_asset, ("runtime-notices.txt", "ui-notices.txt"))).decode(),
        answers=embedded.encode({"opening": compress(msgspec.json.encode(opening))}),
        runtime=carry(runtime),
        chunks=carry(chunks),
        linked=linked,
    )
