"""Shows which folders hold the most code that is both complex and changing, and who changed it most.

Usage: python hotspots_in_polars.py REPORT
"""

import sys
from collections.abc import Mapping

import polars as pl

import coresample


def hot_folders(tables: Mapping[str, pl.DataFrame]) -> pl.DataFrame:
    hot = tables["files"].filter(pl.col("cognitive_max") > 0, pl.col("churn_365d") > 0, pl.col("role") == "source")
    main_authors = (
        tables["changes"]
        .filter(~pl.col("bot"))
        .join(hot.select("id", "folder"), left_on="file", right_on="id")
        .group_by("folder")
        .agg(main_author=pl.col("author").mode().min())
    )
    return (
        hot.group_by("folder")
        .agg(files=pl.len(), churn=pl.sum("churn_365d"), score=(pl.col("churn_365d") * pl.col("cognitive_max")).sum())
        .join(main_authors, on="folder", how="left")
        .sort("score", "folder", descending=[True, False])
    )


if __name__ == "__main__":
    folders = hot_folders(coresample.tables(sys.argv[1] if len(sys.argv) > 1 else "coresample.html"))
    print(folders.with_columns(pl.col("folder").replace("", ".")) if folders.height else "No code changed in a year.")
