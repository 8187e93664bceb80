"""Rewrites the support matrix from what the cases show: `python -m tests.extract.conformance.matrix`."""

import re
from functools import cache
from pathlib import Path

from coresample.extract.languages import LANGUAGES
from query_core import languages
from tests.extract.conformance.cases import CASES
from tests.extract.conformance.sample import SAMPLES
from tests.helpers.checkout import CHECKOUT

DATA = Path(languages.__file__)
PAGE = CHECKOUT / "docs" / "languages.md"
_MARKERS = {
    DATA: ("# Written by `python -m tests.extract.conformance.matrix`.\n", "# End of what it writes.\n"),
    PAGE: ("<!-- Written by `python -m tests.extract.conformance.matrix`. -->\n", "<!-- End of what it writes. -->\n"),
}


@cache
def failure(language: str, case: str) -> Exception | None:
    try:
        CASES[case](SAMPLES[language])
    except Exception as error:
        return error
    return None


def rows() -> dict[str, tuple[list[str], list[str], list[str]]]:
    """Return each language's extensions, the cases that it cannot express, and those that fail."""
    found = {}
    for name in dict.fromkeys(language.name for language in LANGUAGES):
        extensions = [each for language in LANGUAGES if language.name == name for each in language.extensions]
        absent = [case for case in CASES if case in SAMPLES[name].cannot]
        found[name] = extensions, absent, [case for case in CASES if case not in absent and failure(name, case)]
    return found


def data() -> str:
    lines = ["# fmt: off", "FEATURES = (", *(f'    "{case}",' for case in CASES), ")"]
    lines.append("_SHOWN: dict[str, dict[str, str]] = {")
    for name, row in rows().items():
        lines.append(f'    "{name}": {{')
        for key, words in zip(("extensions", "not_applicable", "failing"), row, strict=True):
            pieces = re.findall(r"\S.{0,85}(?: |$)", " ".join(words))
            lines += [f'        "{key}": ' + "\n            ".join(f'"{it}"' for it in pieces) + ","] * bool(words)
        lines.append("    },")
    return "\n".join([*lines, "}", "# fmt: on", ""])


def table() -> str:
    def code(words) -> str:
        return " ".join(f"`{word}`" for word in words)

    lines = [
        f"Every language goes through the same {len(CASES)} cases: {code(CASES)}.",
        "",
        "| Language | Extensions | Cases passed | Cases failed | Not in the language | Cannot see |",
        "|---|---|---|---|---|---|",
    ]
    for name, (extensions, absent, failing) in rows().items():
        passed = f"{len(CASES) - len(absent) - len(failing)} of {len(CASES) - len(absent)}"
        unseen = " ".join(languages.CANNOT_SEE[name]).replace("|", "\\|")
        lines.append(f"| {name} | {code(extensions)} | {passed} | {code(failing)} | {code(absent)} | {unseen} |")
    return "\n".join(["", *lines, "", ""])


def rewritten(file: Path) -> str:
    start, end = _MARKERS[file]
    before, rest = file.read_text(encoding="utf-8").split(start)
    return before + start + (data() if file == DATA else table()) + end + rest.split(end)[1]


if __name__ == "__main__":
    for each in _MARKERS:
        each.write_text(rewritten(each), encoding="utf-8")
