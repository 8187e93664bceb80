"""Runs `snapshot.diff` on single commits of a checkout, as `coresample diff --rev` does."""

import subprocess
from pathlib import Path

from coresample.inputs.options import AnalysisOptions
from coresample.pipeline.run import analyse_repository
from coresample.store.memory import MemorySource
from coresample.support.progress import Progress
from query_core.engine import Engine

UNBOUNDED = {"max_items": 10**6, "max_bytes": 1 << 30}


def git(checkout: Path, *arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=checkout, check=True, capture_output=True).stdout.decode(
        errors="replace"
    )


def latest_commits(checkout: Path, count: int, *pathspecs: str) -> list[str]:
    """Return the latest commits that touch the paths, leaving out merges."""
    return git(checkout, "rev-list", "--no-merges", f"--max-count={count}", "HEAD", "--", *pathspecs).split()


def engine_of(checkout: Path, commit: str, store: Path) -> Engine:
    """Return an engine whose head is the commit and whose `base` is the commit's parent."""
    index = analyse_repository(
        checkout, AnalysisOptions(commit, f"{commit}~1", store=store), Progress(), functions=False
    )
    return Engine(MemorySource(*index.snapshots))
