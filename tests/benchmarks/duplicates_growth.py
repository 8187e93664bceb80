"""Times the search for copies at two sizes, ten times apart, on the inputs that make a search for pairs quadratic."""

import gc
import time
from types import SimpleNamespace

from coresample.extract.file_facts import FileFacts
from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.python import PYTHON
from coresample.pipeline.duplicate_sections import duplicate_sections
from coresample.resolve.duplicates.finder import Finder
from tests.helpers.copies import SETTLE

INPUTS = {
    "One block in each file": lambda size: [SETTLE] * size,
    "One block, renamed, through one file": lambda size: [
        "".join(SETTLE.replace("total", f"t{n}") for n in range(size))
    ],
    "One line through one file": lambda size: ["def f(a):\n" + "    a = g(a, 1) if a else h(a)\n" * 4 * size],
}


def seconds(texts):
    facts = {text: FileFacts(b"", code=CodeFacts([], tokens=PYTHON.extract(text).tokens)) for text in set(texts)}
    files = [SimpleNamespace(role="source", facts=facts[text]) for text in texts]
    start = time.process_time()
    table, _ = duplicate_sections(files, Finder({}))
    return f"{time.process_time() - start:.2f} s, copies by group {table.counts}"


if __name__ == "__main__":
    gc.disable()
    for name, make in INPUTS.items():
        print(name, *(f"{size}: {seconds(make(size))}" for size in (500, 5000)), sep="\n    ")
