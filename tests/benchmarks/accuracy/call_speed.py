"""Times what the call graph adds to extraction and to linking, on one core, and weighs its sections."""

import gc
import gzip
import time
from unittest.mock import patch

import msgspec
from corpus import Corpus
from speed import timed

from exporter.calls import join_calls, solve_calls
from exporter.languages import language_of
from exporter.languages.facts import CodeFacts
from exporter.languages.javascript import module as javascript
from exporter.languages.python import module as python
from query_core.dataset import columns


def main() -> None:
    corpus = Corpus.from_command_line(__doc__)
    gc.set_threshold(200_000)  # As the command line does.
    spent, encoded = [], {}

    def clocked(read_flow):
        def read(*arguments):
            start = time.process_time()
            flow = read_flow(*arguments)
            spent.append(time.process_time() - start)
            return flow

        return read

    with (
        patch.object(python, "read_flow", clocked(python.read_flow)),
        patch.object(javascript, "read_flow", clocked(javascript.read_flow)),
        timed("extraction"),
    ):
        for path in filter(language_of, corpus.paths):
            language = language_of(path)
            encoded[path] = msgspec.msgpack.encode(language.extract(language.decode((corpus.root / path).read_bytes())))
    print(f"of which reading the flow: {sum(spent):.2f} s")
    with timed(f"decoding {sum(map(len, encoded.values())):,} bytes of facts"):
        facts = {path: msgspec.msgpack.decode(code, type=CodeFacts) for path, code in encoded.items()}
    links = corpus.link(facts)
    with timed("solving"):
        graph = join_calls(sorted(facts), solve_calls(sorted(facts), facts, links.resolvers), links.bound)
    print(graph.counts, f"{graph.bounded_files} files at a bound")
    for section in (graph.calls, graph.uses):
        print(f"{section.name}: {len(gzip.compress(columns.encode(section))):,} bytes gzipped")


if __name__ == "__main__":
    main()
