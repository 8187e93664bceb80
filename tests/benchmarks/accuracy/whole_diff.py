"""Checks the diffs of default reports against git.

    python -m tests.benchmarks.accuracy.whole_diff PATH [--drawn] COMMIT|BASE..HEAD ...

The list of files must equal git's, with modes and counts, and each file's hunks must turn the base into the head. With
`--drawn`, a browser also goes through the files offline with `j`, and must show each changed line that git prints.
"""

import shutil
import sys
import warnings
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

import coresample
from tests.browser.steps import settled
from tests.helpers.patches import applied, git_bytes, git_changes, listed_changes

_LINES = """(lines) => lines.map((line) => (line.dataset.edit === "added" ? "+" : "-") + line.lastChild.textContent)"""


def check(folder, base, head, scratch, *, drawn):
    with warnings.catch_warnings(action="ignore"):
        report = coresample.export(folder, scratch / "diff.html", rev=head, base=base, store=scratch / "store")
    engine, counts = coresample.open(report), Counter()
    files = engine.query("diff.list", baseline="base")["data"]["rows"]
    ours, gits = listed_changes(files), git_changes(folder, base, head)
    for path in ours.keys() | gits.keys():
        if ours.get(path) != gits.get(path):
            counts["rows that differ"] += 1
            print(f"  {path}: we list {ours.get(path)}, and git {gits.get(path)}")
    for file in files:
        diff = engine.query("diff.get", id=file["id"], baseline="base")["data"]
        if reason := diff.get("missing") or (diff["maskedLines"] and "masked") or "":
            counts[reason] += 1
            continue
        old = _text(folder, base, file.get("oldPath", file["path"]), file["oldMode"])
        try:
            assert applied(old, diff) == _text(folder, head, file["path"], file["newMode"])
            counts["exact"] += 1
        except AssertionError:
            counts["texts that differ"] += 1
            print(f"  {file['path']}: the hunks do not give the head")
    return counts + (_check_drawn(report, files, folder, base, head) if drawn else Counter())


def _text(folder, commit, path, mode):
    if mode == "160000":
        return f"Subproject commit {git_bytes(folder, 'rev-parse', f'{commit}:{path}').decode()}"
    return git_bytes(folder, "cat-file", "blob", f"{commit}:{path}").decode(errors="replace") if mode else ""


def _check_drawn(report, files, folder, base, head):
    counts = Counter()
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        page.goto(report.as_uri())
        page.evaluate("coresample.ready")
        for file in files:
            shown = _read_next_file(page, file)
            paths = [file.get("oldPath", file["path"]), file["path"]]
            patch = git_bytes(folder, "diff", "-M", base, head, "--", *paths).decode().partition("\n@@")[2]
            printed = [line for line in patch.split("\n") if line.startswith(("+", "-"))]
            if "missing" not in file:
                counts["lines drawn" if shown == printed else "lines not drawn"] += len(printed)
    return counts


def _read_next_file(page, file):
    settled(page)
    page.keyboard.press("j")
    section = page.locator(".file-diff:has(h3 :focus)")
    expect(section).to_have_attribute("data-file", file["id"])
    if file["group"] == "mechanical":
        page.keyboard.press("Enter")
    settled(page)
    section = page.locator(f'.file-diff[data-file="{file["id"]}"]')
    while section.locator(".diff-more").count():
        section.locator(".diff-more button").click()
        settled(page)
    return section.locator("[data-edit]").evaluate_all(_LINES)


if __name__ == "__main__":
    path, *changes = (word for word in sys.argv[1:] if word != "--drawn")
    with TemporaryDirectory() as temporary:
        for change in changes:
            ends = change.split("..") if ".." in change else (f"{change}^", change)
            print(change, dict(check(Path(path), *ends, Path(temporary), drawn="--drawn" in sys.argv)), flush=True)
