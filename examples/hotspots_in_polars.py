"""Loads every hotspot into polars, and shows which folders hold the most.

Usage: python hotspots_in_polars.py REPORT
"""

import sys
from typing import Any

import polars as pl

import coresample


def all_rows(engine: coresample.Engine, command: str, **arguments: Any) -> list[dict[str, Any]]:
    """Every page of a command that has `offset` and `limit`."""
    rows: list[dict[str, Any]] = []
    while True:
        envelope = engine.query(command, arguments, offset=len(rows), limit=100)
        if not envelope["ok"]:
            sys.exit(envelope["error"])
        rows += envelope["data"]["rows"]
        if len(rows) >= envelope["data"]["total"]:
            return rows


def by_folder(hotspots: pl.DataFrame) -> pl.DataFrame:
    folder = pl.col("node.path").str.extract("^(.*)/").fill_null(".").alias("folder")
    return (
        hotspots.group_by(folder)
        .agg(files=pl.len(), churn=pl.sum("churn"), score=pl.sum("score"))
        .sort("score", "folder", descending=[True, False])
    )


if __name__ == "__main__":
    report = coresample.open(sys.argv[1] if len(sys.argv) > 1 else "coresample.html")
    rows = all_rows(report, "hotspots.list", window="365d")
    print(by_folder(pl.json_normalize(rows)) if rows else "No code has changed in the last year.")
