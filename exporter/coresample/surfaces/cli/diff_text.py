"""Formats the result of `snapshot.diff` for a terminal."""

from collections.abc import Iterator
from typing import Any

from coresample.support.plain_text import columns
from coresample.surfaces.cli.api_text import api_lines
from query_core.dataset.record import SnapshotRecord
from query_core.support.formatting import counted

Row = dict[str, Any]

_SIGNS = {"added": "+", "removed": "-", "changed": "~", "renamed": ">"}
_SHOWN_METRICS = {"symbol_cognitive": "complexity", "symbol_max_nesting": "nesting"}


def diff_lines(data: Row, base: SnapshotRecord, head: SnapshotRecord) -> list[str]:
    title = f"{_snapshot_label(base)} → {_snapshot_label(head)}"
    if not data["comparable"]:
        return [title, "The two were indexed by different versions, so nothing was compared."]
    diff = _Diff(data)
    if not diff.counts("files") and not data.get("imported"):
        return [title, "No file differs."]
    return [title, *diff.lines()]


class _Diff:
    def __init__(self, data: Row) -> None:
        self._data = data
        self._totals = {cut["field"]: cut["total"] for cut in data["cuts"]}

    def lines(self) -> Iterator[str]:
        data = self._data
        yield from self._section("Files", "files", list(self._files()))
        yield from self._section("Declarations", "entities", list(self._declarations()))
        yield from api_lines(data["api"])
        imports = [[_SIGNS[side], _location(row), row["to"]["id"]] for side, row in self._rows("imports")]
        yield from self._section("Imports", "imports", imports)
        packages = [[_SIGNS[side], row["node"]["id"]] for side, row in self._rows("dependencies")]
        yield from self._section("Outside packages", "dependencies", packages)
        if edges := [f"{name.title()}: {self.counts(name)}." for name in ("calls", "references") if self.counts(name)]:
            yield from ("", " ".join([*edges, "--json lists them."]))
        yield from self._revalidation()
        if imported := list(map(_finding, data.get("imported", ()))):
            yield from self._block("Other tools' findings", imported, self._total("imported"))
        gaps = [
            [_location(gap) if gap["node"] else "", f"{gap['message']} ({gap['code']})"]
            for gap in data["incompleteness"]
        ]
        yield from self._block("Newly incomplete", gaps, self._total("incompleteness")) if gaps else ()
        if data["unexplained"]:
            yield from (
                "",
                f"These differ, but no row explains why: {', '.join(data['unexplained'])}. Please report it.",
            )

    def counts(self, family: str) -> str:
        totals = {side: self._total(f"{family}.{side}") for side in self._data[family]}
        return ", ".join(f"{total:,} {side}" for side, total in totals.items() if total)

    def _total(self, field: str) -> int:
        family, _, side = field.partition(".")
        return int(self._totals.get(field, len(self._data[family][side] if side else self._data[family])))

    def _rows(self, family: str) -> list[tuple[str, Row]]:
        return [(side, row) for side, rows in self._data[family].items() for row in rows]

    def _section(self, title: str, family: str, rows: list[list[str]]) -> Iterator[str]:
        if counts := self.counts(family):
            missing = sum(self._total(f"{family}.{side}") - len(kept) for side, kept in self._data[family].items())
            yield from self._block(f"{title}: {counts}", rows, len(rows) + missing)

    def _block(self, title: str, rows: list[list[str]], total: int) -> Iterator[str]:
        yield from ("", title, *(f"  {line}" for line in columns(rows)))
        if total > len(rows):
            yield f"  … and {total - len(rows):,} more; --max-items shows them."

    def _files(self) -> Iterator[list[str]]:
        for side, row in self._rows("files"):
            yield [_SIGNS[side], row["node"]["path"] + (f"  (was {row['from']['path']})" if "from" in row else "")]

    def _declarations(self) -> Iterator[list[str]]:
        moved = {(row["from"]["path"], row["node"]["path"]) for row in self._data["files"]["renamed"]}
        metrics: dict[str, list[str]] = {}
        for row in self._data["metrics"]:
            if label := _SHOWN_METRICS.get(row["metric"]):
                metrics.setdefault(row["node"]["id"], []).append(f"{label} {row['before']} → {row['after']}")
        listed = self._rows("entities")
        whole = tuple(f"{side} {row['node']['id']}." for side, row in listed if side != "changed")
        for side, row in sorted(
            listed, key=lambda pair: (pair[1]["node"]["path"], pair[1]["node"]["span"]["startLine"])
        ):
            node, old = row["node"], row.get("from")
            # A symbol that was only added, removed or moved along with its file or class needs no row of its own.
            with_file = old and old["name"] == node["name"] and (old["path"], node["path"]) in moved
            if with_file or f"{side} {node['id']}".startswith(whole):
                continue
            fields = [field for field in row.get("fields", ()) if not field.startswith("symbol_")]
            fields = ["doc string"] if row.get("docsOnly") else fields
            what = f"was {old['id']}" if old else ", ".join([*fields, *metrics.get(node["id"], ())])
            yield [_SIGNS[side], _location(row), node["name"], what or node["symbolKind"]]

    def _revalidation(self) -> Iterator[str]:
        found = self._data["revalidate"]

        def rows(listed: list[Row]) -> list[list[str]]:
            return [[_location(row), _name(row["node"]["id"]), _reason(row)] for row in listed]

        callers, tests = self._total("revalidate.callers"), self._total("revalidate.tests")
        others = [row for row in found["callers"] if row["role"] != "test"]
        title = f"Check again: {counted(callers, 'caller')}, counting those in tests"
        title = title if callers else "Check again: no caller was found"
        yield from self._block(title, rows(others), len(others) + callers - len(found["callers"]))
        yield from self._block(f"Tests: {tests:,}", rows(found["tests"]), tests) if tests else ()
        if spots := found["blindSpots"]:
            lead = "There may be more" if tests else "No test was found, but there may be tests and more callers"
            yield from ("", f"{lead}, by ways that we do not follow:", *(f"  {spot['message']}" for spot in spots))


def _finding(row: Row) -> list[str]:
    line = f":{row['range']['startLine']}" if "range" in row else ""
    sign = _SIGNS["added" if row["status"] == "new" else "removed"]
    return [sign, row["node"]["path"] + line, row["provenance"]["source"], row["message"]]


def _snapshot_label(record: SnapshotRecord) -> str:
    return (record.commit or "no commit")[:10] + (" with uncommitted work" if record.dirty else "")


def _location(row: Row) -> str:
    line = row.get("line") or row["node"].get("span", {}).get("startLine")
    return str(row["node"]["path"]) + (f":{line}" if line else "")


def _name(node_id: str) -> str:
    return node_id.partition("#")[2] or "(top level)"


def _reason(row: Row) -> str:
    verb = "uses" if row["via"] in ("reference", "fixture", "setup") else "calls" if row["certain"] else "may call"
    return f"{verb} {' → '.join(map(_name, row['chain'][-row['depth'] :]))}"
