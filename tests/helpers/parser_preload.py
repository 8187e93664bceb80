"""Loads the modules and queries of a parser process. The server in `forked_parsers.py` imports this once."""

import gc

import coresample.resolve.workers.worker  # noqa: F401
from coresample.extract.languages import LANGUAGES
from coresample.extract.markdown.parsing import read_document

for language in LANGUAGES:
    language.extract("x")
read_document("# x")

# Without this, each child's first garbage collection would touch, and so copy, all the memory that it inherited.
gc.freeze()
