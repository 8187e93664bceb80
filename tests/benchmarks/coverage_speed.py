"""Measures the CPU time that importing 100,000 covered lines adds to a warm export, in three formats.

Run it with `python -m tests.benchmarks.coverage_speed`.
"""

import json
import os
import statistics
import tempfile
from pathlib import Path

import coresample
from tests.helpers.repository import Repository

FILES, FUNCTIONS, LENGTH, TESTS, ROUNDS = 500, 20, 10, 2000, 3
PATHS = [f"src/part{number // 25}/file{number}.py" for number in range(FILES)]
LINES = range(1, FUNCTIONS * LENGTH + 1)


def source(file: int) -> str:
    body = "    x += 1\n" * (LENGTH - 2) + f"    return x + {file}\n"
    return "".join(f"def step{number}(x):\n{body}" for number in range(FUNCTIONS))


def lcov() -> str:
    lines = "".join(f"DA:{line},1\n" for line in LINES)
    return "".join(f"SF:/ci/{path}\n{lines}end_of_record\n" for path in PATHS)


def cobertura() -> str:
    lines = "".join(f'<line number="{line}" hits="1"/>\n' for line in LINES)
    classes = "".join(f'<class name="a" filename="{path}"><lines>{lines}</lines></class>' for path in PATHS)
    return f"<coverage><sources><source>/ci</source></sources>{classes}</coverage>"


def with_contexts() -> str:
    """Five tests run each function."""

    def entry(file: int) -> dict[str, object]:
        first = {line: (file * FUNCTIONS + (line - 1) // LENGTH) % TESTS for line in LINES}
        contexts = {line: [f"tests/test_a.py::test_{first[line] + n}|run" for n in range(5)] for line in LINES}
        return {"executed_lines": list(LINES), "missing_lines": [], "contexts": contexts}

    return json.dumps({"files": {path: entry(file) for file, path in enumerate(PATHS)}})


def cpu_seconds(repo: Repository, coverage: list[Path]) -> float:
    before = sum(os.times()[:4])
    coresample.export(repo.path, repo.path.parent / "out.coresample", coverage=coverage)
    return sum(os.times()[:4]) - before


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        repo = Repository(Path(folder) / "repo")
        repo.commit(files={path: source(file) for file, path in enumerate(PATHS)})
        cases: dict[str, list[Path]] = {"none": []}
        for write in (lcov, cobertura, with_contexts):
            (file := Path(folder) / write.__name__).write_text(write(), encoding="utf-8")
            cases[write.__name__] = [file]
        cpu_seconds(repo, [])
        rounds = [{name: cpu_seconds(repo, files) for name, files in cases.items()} for _ in range(ROUNDS)]
        assert coresample.open(repo.path).query("coverage.get")["data"]["covered"] == FILES * len(LINES)
        for name in cases:
            added = statistics.median(times[name] - times["none"] for times in rounds)
            print(
                f"{name}: {statistics.median(times[name] for times in rounds):.2f} s, of which coverage {added:.2f} s"
            )


if __name__ == "__main__":
    main()
