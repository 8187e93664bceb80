import base64
import gzip
import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

import query_core
from coresample.publish.dataset.chunked import Dataset
from coresample.publish.report import first_answers
from coresample.publish.report.embedded import read_chunks
from coresample.publish.report.page import render_page
from query_core.errors import QueryError
from query_core.support.roles import NON_PRODUCTION_ROLES
from tests.publish.report.sample import MARKUP

ENGINE_BUDGET = 7_300_000


@pytest.fixture(scope="module")
def html(report):
    return report.read_bytes()


@pytest.fixture(scope="module")
def chunks(html):
    return read_chunks(html)


def refusal(page):
    with pytest.raises(QueryError) as raised:
        read_chunks(page)
    return raised.value.reason


def test_a_page_starts_with_the_signature(html):
    assert html.startswith(b"<!doctype html>\n<!-- coresample report -->")


def test_the_same_dataset_in_any_order_gives_the_same_bytes(html, chunks):
    assert render_page(Dataset(reversed(list(chunks.items())))) == html


def test_runtime_core_and_views_fit_their_budget(html):
    assert len(re.sub(rb'data-chunk="\w+">[^<]*', b"", html)) <= ENGINE_BUDGET


def test_the_core_is_the_one_installed_at_export(chunks, tmp_path, monkeypatch):
    newer = Path(shutil.copytree(Path(query_core.__file__).parent, tmp_path / "query_core"))
    (newer / "added.py").write_text("ADDED = True\n")
    monkeypatch.setattr(query_core, "__file__", str(newer / "__init__.py"))

    payload = re.search(rb'data-runtime="core">([^<]*)', render_page(Dataset(chunks)))[1]

    with zipfile.ZipFile(io.BytesIO(gzip.decompress(base64.b64decode(payload)))) as core:
        assert core.read("query_core/added.py") == b"ADDED = True\n"


@pytest.mark.parametrize(
    "name", ["Pyodide", "CPython", "msgspec", "preact", "prismjs", "d3-hierarchy", "d3-zoom", "diff"]
)
def test_a_page_carries_the_notices_of_what_it_embeds(html, name):
    assert f"== {name} ".encode() in html


def test_a_page_without_the_engine_is_a_small_first_screen(chunks):
    page = render_page(Dataset(chunks), engine=False)

    assert b"<script" not in page
    assert b"pricing.py" in page
    assert MARKUP.encode() not in page
    assert len(page) < 100_000
    assert refusal(page) == "missing_index"


def test_another_page_has_no_dataset():
    assert refusal(b"<!doctype html>\n<title>Hello</title>") == "missing_index"


@pytest.mark.parametrize("kept", [100, 1_000_000, -200])
def test_a_truncated_page_is_corrupt(html, kept):
    assert refusal(html[:kept]) == "corrupt_index"


@pytest.mark.parametrize("damage", [b"AAAA", b"A", b"<"])
def test_a_damaged_chunk_is_corrupt(html, damage):
    start = b'data-chunk="manifest">'
    assert refusal(html.replace(start, start + damage)) == "corrupt_index"


def test_changed_line_endings_do_no_harm(html, chunks):
    assert read_chunks(html.replace(b"\n", b"\r\n")) == chunks


def test_the_views_leave_out_the_roles_that_the_core_does_not_count_as_production():
    opening = json.loads(Path(first_answers.__file__).with_name("opening_queries.json").read_bytes())
    assert opening["excludedRoles"] == sorted(NON_PRODUCTION_ROLES)
