"""Compares call sites and their targets with the TypeScript 5 compiler's resolution. NODE_PATH must hold the compiler.

A site is a file, a line and a name. A declaration is a file and a last line. The compiler resolves a call through a
variable or an interface to a type, which does not say what runs: such sites are counted apart.
"""

import json
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

from call_sites import call_sites
from corpus import Corpus, extract, print_agreement


def main() -> None:
    corpus = Corpus.from_command_line(__doc__)
    facts = extract(corpus.texts("javascript", "typescript"))
    command = ["node", Path(__file__).with_name("typescript_calls_oracle.cjs"), corpus.root]
    oracle = subprocess.run(command, input=json.dumps(list(facts)), stdout=subprocess.PIPE, text=True, check=True)
    kinds, theirs = defaultdict(set), set()
    for call in json.loads(oracle.stdout):
        site = (call["file"], call["line"], call["name"])
        kinds[site].add(call["kind"])
        if call["kind"] == "code":
            theirs.add((*site, *call["target"]))

    sites = {
        (site.path, site.line, site.name, index): site
        for index, site in enumerate(call_sites(facts, corpus.link(facts)))
    }
    print_agreement("call sites", {key[:3] for key in sites}, set(kinds), "tsc")
    table = Counter(("+".join(sorted(kinds[key[:3]])), site.state) for key, site in sites.items())
    for (kind, state), count in sorted(table.items()):
        print(f"  {count} that the compiler resolves to {kind or 'no call'} are {state}")
    judged = {key: site for key, site in sites.items() if kinds[key[:3]] <= {"code", "outside"}}
    ours = {(*key[:3], path, symbol.end_line) for key, site in judged.items() for path, symbol in site.targets}
    theirs = {edge for edge in theirs if kinds[edge[:3]] <= {"code", "outside"}}
    print_agreement("edges", ours, theirs, "tsc")
    print(f"precision {len(ours & theirs) / len(ours):.3f}, recall {len(ours & theirs) / len(theirs):.3f}")


if __name__ == "__main__":
    main()
