"""Counts the files of real repositories that we cannot parse. docs/accuracy.md has the results.

Usage: python -m tests.benchmarks.parse_failures CLONES [NAME ...]

A repository that CLONES lacks is cloned from GitHub. Files are only parsed, and every file in a supported language
counts, tests and vendored code too. One rule leaves out the files that are meant to be invalid: those whose path says
"syntax error" or "invalid". Minified files are left out as well, since an export does not parse them.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from coresample.extract.authorship import is_minified
from coresample.extract.languages import language_of

GROUPS = {
    "Tuned on, outside C and C++": {
        "Alamofire/Alamofire": "7595cbcf5980",
        "BurntSushi/ripgrep": "3fce3b5bb023",
        "excalidraw/excalidraw": "4872083c0444",
        "gin-gonic/gin": "dcaa4296d111",
        "google/gson": "9835b6f90192",
        "honojs/hono": "28a9c128912d",
        "lobsters/lobsters": "57268d762e1c",
        "pallets/flask": "2ac89889f4cc",
        "serilog/serilog": "60935b4d7aba",
        "square/okio": "4164f2976ac7",
        "tokio-rs/tokio": "ea91b33ca57f",
        "vitejs/vite": "a98c8d95d552",
    },
    "Held out at first, outside C and C++": {
        "apple/swift-argument-parser": "2f77f2fccb6e",
        "charmbracelet/bubbletea": "73b6d91ac1c3",
        "coil-kt/coil": "a42b77096006",
        "colinhacks/zod": "e516c3baf226",
        "guzzle/guzzle": "2779e868a002",
        "jhy/jsoup": "46b620860af9",
        "pallets/click": "2c8cd3ac958a",
        "sinatra/sinatra": "cb22afd7902b",
        "spectreconsole/spectre.console": "555a00ae317a",
        "tokio-rs/axum": "3d78036dcac2",
    },
    "Tuned on, C and C++": {
        "fmtlib/fmt": "60ccad511fd6",
        "google/leveldb": "78a352f47ed6",
        "jqlang/jq": "579e6f76cffd",
        "libuv/libuv": "6179e7af8741",
        "ninja-build/ninja": "fc6bb98eee5a",
        "redis/redis": "4f8cdc2a1ea5",
    },
    "Held out at first, C and C++": {"jbeder/yaml-cpp": "c3f811273206", "tmux/tmux": "c1f947a3c5bc"},
}
_MEANT_TO_BE_INVALID = re.compile(r"syntax.?error|invalid", re.IGNORECASE)


def git(*arguments: str | Path) -> bytes:
    return subprocess.run(["git", *arguments], check=True, capture_output=True).stdout


def sources(clone: Path, commit: str) -> Iterator[tuple[str, bytes]]:
    """Yield the path and the content of each regular file in a supported language."""
    entries = (
        entry.split(maxsplit=3) for entry in git("-C", clone, "ls-tree", "-rz", commit).decode().split("\0")[:-1]
    )
    with subprocess.Popen(["git", "-C", clone, "cat-file", "--batch"], stdin=-1, stdout=-1, bufsize=-1) as reader:
        for mode, _, blob, path in entries:
            if mode.startswith("100") and language_of(path) and not _MEANT_TO_BE_INVALID.search(path):
                reader.stdin.write(f"{blob}\n".encode())
                reader.stdin.flush()
                *_, size = reader.stdout.readline().split()
                if size != b"missing":
                    yield path, reader.stdout.read(int(size) + 1)[:-1]


def failures(clone: Path, commit: str) -> tuple[int, list[str]]:
    """Return the number of files that were parsed, and where each of those that failed did so."""
    parsed, failed = 0, []
    for path, content in sources(clone, commit):
        language = language_of(path)
        text = language.decode(content)
        if not is_minified(path, text):
            file = language.parse(text)
            line = file.error_line or (language.find_missed_error and language.find_missed_error(file))
            parsed += 1
            failed += [f"{path}:{line}"] if line else []
    return parsed, failed


def main(clones: str, *names: str) -> None:
    for group, repositories in GROUPS.items():
        all_parsed = all_failed = 0
        for repository, commit in repositories.items():
            clone = Path(clones, repository.partition("/")[2])
            if names and clone.name not in names:
                continue
            if not clone.exists():
                git("clone", "--quiet", f"https://github.com/{repository}", clone)
            parsed, failed = failures(clone, commit)
            print(f"{repository}: {len(failed)} of {parsed}", *failed, sep="\n    ")
            all_parsed, all_failed = all_parsed + parsed, all_failed + len(failed)
        if all_parsed:
            print(f"{group}: {all_failed} of {all_parsed} files, {all_failed / all_parsed:.2%}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
