"""Counts how many of each checkout's twenty most complex functions get a suggestion. Tests are left out.

suggestion_share.py CHECKOUT...
"""

import re
import subprocess
import sys
from pathlib import Path

from coresample.extract.languages import language_of

LANGUAGES = ("python", "javascript", "typescript", "go", "java", "rust")
NOT_THE_PRODUCT = re.compile(r"test|\.min\.|minified|playground|vendor|wasm")
TOP = 20


def main(checkout: Path) -> None:
    functions = []
    for path in subprocess.check_output(["git", "-C", checkout, "ls-files"], text=True).splitlines():
        language, file = language_of(path), checkout / path
        if language and language.name in LANGUAGES and not NOT_THE_PRODUCT.search(path) and file.is_file():
            symbols = language.extract(language.decode(file.read_bytes())).symbols
            functions += [symbol for symbol in symbols if symbol.complexity and not symbol.test]
    top = sorted(functions, key=lambda symbol: -symbol.complexity.own_cognitive)[:TOP]
    advice = [symbol.advice for symbol in top if symbol.advice]
    extractions = sum(bool(each.extractions) for each in advice)
    either = sum(bool(each.extractions or each.guard) for each in advice)
    print(f"{checkout.name}: of {len(top)}, {extractions} get an extraction, and {either} that or a guard clause")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        main(Path(argument))
