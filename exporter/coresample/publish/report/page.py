"""Renders a dataset as one HTML page, or as a site: a page with its chunks beside it."""

import base64
import hashlib
from collections.abc import Mapping

import jinja2
import msgspec

from coresample.inputs.files.own_output import REPORT_SIGNATURE
from coresample.publish.dataset.chunked import Dataset
from coresample.publish.report import embedded, site
from coresample.publish.report.first_answers import Opening, answer_opening
from coresample.publish.report.runtime import compress, compress_once, read_asset, runtime_parts
from query_core.model.history import window_phrase
from query_core.support.formatting import counted
from query_core.support.rounding import round_half_up


def _percent(share: float) -> str:
    """Format a share as the views do, so that only the whole is 100% and only nothing is 0%."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{round_half_up(round(100 * share, 6))}%"


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("coresample.publish.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["number"] = "{:,.0f}".format
_TEMPLATES.filters["figure"] = "{:,.10g}".format
_TEMPLATES.filters["percent"] = _percent
_TEMPLATES.globals.update(counted=counted, window_phrase=window_phrase)


class EmbeddedEngine(msgspec.Struct, frozen=True):
    """Everything that a page holds beyond its first screen. The mappings hold payloads by name, in base64."""

    loader: str
    script_hashes: list[str]
    """The hashes of the loader, and of the views' script that it unpacks."""
    notices: str
    views: dict[str, str]
    answers: dict[str, str]
    runtime: dict[str, str]
    chunks: dict[str, str]
    linked: bool
    """Whether the page is part of a site. If so, `runtime` and `chunks` hold the payloads' paths instead."""


def prepare(*, engine: bool) -> None:
    """Compile the templates and compress the core and the views ahead of time. None depends on the dataset."""
    for name in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(name)
    if engine:
        runtime_parts()
        compress_once(read_asset("app.js"))


def render_page(chunks: Dataset, *, engine: bool = True) -> bytes:
    """Render a report as one file. Without `engine`, it holds only the static first screen."""
    return _render(chunks, runtime_parts() if engine else None, linked=False)


def render_site(chunks: Dataset, *, engine: bool = True) -> tuple[bytes, dict[str, bytes]]:
    """Render a report as a site. Return its page, and the scripts that the page loads, by path."""
    runtime = runtime_parts() if engine else None
    payloads = [*runtime.values(), *chunks.values()] if runtime else []
    return _render(chunks, runtime, linked=True), {site.path_of(part): site.script_of(part) for part in payloads}


def render_served_page(prefix: str) -> bytes:
    """Render the page of `coresample serve`. It holds no data or runtime, and queries the server under `prefix`."""
    notices = read_asset("ui-notices.txt").decode()
    return _TEMPLATES.get_template("served.html").render(prefix=prefix, notices=notices).encode()


def _render(chunks: Dataset, runtime: Mapping[str, bytes] | None, *, linked: bool) -> bytes:
    opening = answer_opening(chunks.core)
    page = _TEMPLATES.get_template("page.html").render(
        overview=opening.data("overview.get"),
        ranking=opening.data("priorities.list"),
        health=opening.data("health.get"),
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
    return REPORT_SIGNATURE + b"\n" + page.encode()


def _embed_engine(
    chunks: Mapping[str, bytes], runtime: Mapping[str, bytes], opening: Opening, *, linked: bool
) -> EmbeddedEngine:
    carry = site.paths_of if linked else embedded.encode
    loader, views = read_asset("loader.js"), read_asset("app.js")
    return EmbeddedEngine(
        loader=loader.decode(),
        script_hashes=[base64.b64encode(hashlib.sha256(script).digest()).decode() for script in (loader, views)],
        notices=b"\n".join(map(read_asset, ("runtime-notices.txt", "ui-notices.txt"))).decode(),
        views=embedded.encode({"script": compress_once(views)}),
        answers=embedded.encode({"opening": compress(msgspec.json.encode(opening))}),
        runtime=carry(runtime),
        chunks=carry(chunks),
        linked=linked,
    )
