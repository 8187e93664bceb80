import json
import re

import pytest

import coresample
from tests.helpers.repository import Answers
from tests.query_core.helpers import entries, failed, pick


def test_a_success_holds_data_and_no_empty_warnings(shop):
    envelope = shop.engine.query("snapshot.list")
    assert set(envelope) == {"ok", "data"}
    assert envelope["ok"] is True


def test_no_arguments_mean_an_empty_object(shop):
    expected = shop.engine.query("hierarchy.get", {})
    assert shop.engine.query("hierarchy.get") == json.loads(shop.engine.query_json("hierarchy.get")) == expected


def test_an_unknown_key_changes_nothing_and_is_named(shop):
    plain = shop("hierarchy.get")
    assert shop("hierarchy.get", includeSymbols=True) == plain
    assert ["includeSymbols" in warning for warning in shop.warnings] == [True]


def test_an_unknown_key_inside_an_argument_is_named_too(shop):
    shop("overview.get", weights={"hotspots": {"eech": 1}})
    assert "weights.hotspots.eech" in shop.warnings[0]


@pytest.mark.parametrize("command", ["api.describe", "overview.get", "hierarchy.get", "hotspots.list"])
def test_result_keys_are_camel_case(shop, command):
    answer = shop(command)
    # These counts are keyed by codes, as a row's values are by metric names.
    for by_state in ("imports", "calls"):
        answer.get("completeness", {}).pop(by_state, None)
    keys = {key for key, _ in entries(answer)}
    assert [key for key in keys if not re.fullmatch("[a-z][A-Za-z]*", key)] == []


def test_a_failure_has_a_text_a_code_a_reason_and_is_not_retryable(shop):
    envelope = shop.failure("node.nothing")
    assert "node.nothing" in envelope.pop("error")
    assert envelope == {"ok": False, "code": 64, "reason": "unknown_command", "retryable": False}


def test_bad_arguments_are_all_named_at_once(shop):
    envelope = shop.failure("node.neighbors", limit=0, direction="up")
    assert pick(envelope, "code", "reason") == (65, "invalid_input")
    assert re.fullmatch(r"Invalid arguments: id: .*; direction: .*; limit: .*", envelope["error"])


@pytest.mark.parametrize("text", ["[]", "3", '"id"', "{", '{"limit": 1} x', "[" * 5000], ids=range(6))
def test_arguments_must_be_one_json_object(shop, text):
    envelope = json.loads(shop.engine.query_json("snapshot.list", text))
    assert pick(envelope, "code", "reason") == (65, "invalid_input")


@pytest.mark.parametrize(
    ("command", "given", "field", "lowest", "highest"),
    [
        ("snapshot.list", {}, "limit", 1, 500),
        ("hierarchy.get", {}, "depth", 1, 8),
        ("node.resolve", {"query": "a"}, "limit", 1, 50),
        ("findings.list", {}, "limit", 0, 500),
        ("node.neighbors", {"id": "app/pay.py"}, "limit", 1, 100),
        ("hotspots.list", {}, "limit", 0, 500),
        ("overview.get", {}, "reading_limit", 0, 50),
        ("overview.get", {}, "look_limit", 0, 50),
    ],
)
def test_ranges_are_inclusive_and_hold_integers_only(shop, command, given, field, lowest, highest):
    for good in (lowest, highest):
        shop(command, **given, **{field: good})
    for bad in (lowest - 1, highest + 1, 1.5, "2", True, None):
        assert shop.failure(command, **given, **{field: bad})["error"].startswith(f"Invalid arguments: {field}: ")


@pytest.mark.parametrize(
    ("command", "given", "field", "bad"),
    [
        ("snapshot.list", {}, "ref", ""),
        ("hierarchy.get", {}, "metrics", ["loc"] * 41),
        ("hierarchy.get", {}, "exclude_roles", ["tests"]),
        ("node.get", {"id": ""}, "metrics", ["loc"] * 41),
        ("node.get", {"id": ""}, "lenses", ["colour"]),
        ("node.neighbors", {"id": "app/pay.py"}, "metrics", ["loc"] * 11),
        ("node.neighbors", {"id": "app/pay.py"}, "offset", -1),
        ("findings.list", {}, "sort", "size"),
        ("findings.list", {}, "rule", "nesting"),
        ("findings.list", {}, "status", ["new"]),
        ("finding.get", {"id": "x"}, "context_lines", 21),
        ("hotspots.list", {}, "cutoff", -1),
        ("hotspots.list", {}, "cutoff", float("nan")),
        ("hotspots.list", {}, "grain", "folder"),
        ("overview.get", {}, "weights", {"findings": {"cap": -1}}),
    ],
)
def test_a_bad_value_is_refused_by_its_name(shop, command, given, field, bad):
    assert shop.failure(command, **given, **{field: bad})["error"].startswith(f"Invalid arguments: {field}")


def test_the_name_is_checked_first_then_the_arguments_then_the_query(tmp_path):
    nothing = Answers(tmp_path)
    assert failed(nothing, "no.such", limit=-1) == (64, "unknown_command")
    assert json.loads(nothing.engine.query_json("no.such", "{"))["code"] == 64
    assert failed(nothing, "findings.list", limit=-1) == (65, "invalid_input")
    assert failed(nothing, "findings.list", limit=1) == (66, "missing_index")
    assert list(tmp_path.iterdir()) == []


def test_a_part_that_was_not_computed_is_unavailable(shop):
    assert failed(shop, "node.neighbors", id="app/pay.py#pay", edge_kinds=["calls"]) == (69, "not_computed")


def test_any_other_failure_is_internal_and_gives_away_nothing():
    class Broken:
        live = False

        def reading(self):
            raise RuntimeError("SELECT secret FROM /home/ann/repo")

    envelope = coresample.Engine(Broken()).query("api.describe")
    assert pick(envelope, "ok", "code", "reason", "retryable") == (False, 70, "internal", False)
    assert not re.search("SELECT|/home|Traceback", envelope["error"])


@pytest.mark.parametrize(("command", "field"), [("node.get", "id"), ("finding.get", "id"), ("node.resolve", "query")])
def test_text_that_is_not_unicode_is_no_internal_error(shop, command, field):
    envelope = shop.engine.query(command, {field: "caf\udce9"})
    assert envelope.get("reason") != "internal"


@pytest.mark.parametrize("command", ["api.describe", "overview.get", "hierarchy.get"])
def test_a_result_is_the_callers_to_change(shop, command):
    answer = shop(command)
    before = json.dumps(answer)
    for _, value in list(entries(answer)):
        if isinstance(value, list | dict):
            value.clear()
    assert json.dumps(shop(command)) == before
