"""Replays merged commits through the default gate, and prints each failure. docs/accuracy.md has the results.

Usage: python -m tests.benchmarks.gate_replay CLONES EXPORTS [NAME ...]

Each commit of the first-parent history is checked against its parent. A repository that CLONES lacks is cloned from
GitHub. A dataset that EXPORTS already holds is judged again without being rebuilt, so empty that folder after a change
to what an export records. Each commit's Markdown summary is written beside its dataset.
"""

import subprocess
import sys
from collections import Counter
from pathlib import Path

import msgspec

import coresample
from coresample.surfaces.check_formats.markdown import markdown
from coresample.surfaces.check_formats.wording import sentence
from query_core.commands.review_get import Review

# Each repository has its newest commit, and the number of commits to replay.
TUNING = {
    "gin-gonic/gin": ("dcaa4296d111", 100),
    "pallets/flask": ("2ac89889f4cc", 100),
    "vitejs/vite": ("a98c8d95d552", 100),
}
HELD_OUT = {"BurntSushi/ripgrep": ("3fce3b5bb023", 30)}
LEVELS = ("new", "regressed", "worsened")


def git(*arguments: str | Path) -> str:
    return subprocess.run(["git", *arguments], check=True, capture_output=True, text=True).stdout


def exported(clone: Path, commit: str, folder: Path) -> Path:
    """No default error depends on history, so the least is read that still follows the commit's own renames."""
    dataset = folder / f"{commit}.coresample"
    if not dataset.exists():
        coresample.export(clone, dataset, rev=commit, base=f"{commit}^", history="1d", store=folder / "store")
    return dataset


def reviewed(engine: coresample.Engine, fail_on: str) -> Review:
    answer = engine.query("review.get", baseline="base", fail_on=fail_on, max_items=10**6, max_bytes=1 << 30)
    assert answer["ok"], answer
    return msgspec.convert(answer["data"], Review)


def replay(clone: Path, newest: str, count: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    verdicts, short = {level: Counter[str]() for level in LEVELS}, 0
    for commit in git("-C", clone, "rev-list", "--first-parent", f"--max-count={count}", newest).split():
        engine = coresample.open(exported(clone, commit, folder))
        reviews = {level: reviewed(engine, level) for level in LEVELS}
        for level, review in reviews.items():
            verdicts[level][review.verdict] += 1
        review = reviews["regressed"]
        summary = markdown(review)
        (folder / f"{commit}.md").write_text(summary, encoding="utf-8")
        short += len(list(filter(None, summary.splitlines()))) <= 3
        if review.verdict != "passed":
            print(f"  {commit[:8]} {review.message}")
            for finding in review.findings.failing:
                print(f"    {finding.node.path}: {sentence(finding)}")
    for level, counts in verdicts.items():
        print(f"{clone.name}, --fail-on {level}: {counts['failed']} of {count} fail, {counts['unable']} not judged")
    print(f"{clone.name}: {short} of {count} summaries have at most three lines", flush=True)


def main(clones: Path, exports: Path, names: list[str]) -> None:
    for repository, (newest, count) in (TUNING | HELD_OUT).items():
        clone = clones / repository.partition("/")[2]
        if names and clone.name not in names:
            continue
        if not clone.exists():
            git("clone", "--quiet", f"https://github.com/{repository}.git", clone)
        replay(clone, newest, count, exports / clone.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
