"""Measures the joining of identities against repositories' own `.mailmap`, which is hidden from it.

Run it as `python -m tests.benchmarks.accuracy.identities REPOSITORY…`. Two identities are truly one person if git gives
them the same name or the same address with the mailmap. A person with n identities takes n - 1 joins. The joins that
the mailmap does not confirm are printed, because a mailmap is seldom complete.
"""

import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from coresample.enrich.history.authors import AuthorIndex
from coresample.inputs.git.commits import read_commits
from coresample.inputs.git.repository import Repository


def true_people(path):
    """Map each author's identity to a set that stands for the person, by git's own reading of the mailmap."""
    command = ["git", "-c", "mailmap.blob=HEAD:.mailmap", "log", "--format=%an%x00%ae%x00%aN%x00%aE"]
    log = subprocess.run(command, cwd=path, capture_output=True, check=True).stdout.decode(errors="replace")
    rows = sorted({tuple(line.split("\0")) for line in log.split("\n") if line})
    people = {}
    for _, _, name, address in rows:
        keys = [("name", name), ("address", address.lower())]
        person = frozenset(keys).union(*(people.get(key, ()) for key in keys))
        people |= dict.fromkeys(person, person)
    return {(name, address): people["name", proper] for name, address, proper, _ in rows}


def measure(path):
    repository, truth = Repository.containing(path), true_people(path)
    index = AuthorIndex(read_commits(repository, repository.commit_of("HEAD")).values(), "")
    groups = defaultdict(lambda: defaultdict(list))
    for identity, person in truth.items():
        groups[index.person_of[identity]][person].append(identity)
    made, wanted = len(truth) - len(groups), len(truth) - len(set(truth.values()))
    unconfirmed = sum(len(group) - 1 for group in groups.values())
    print(f"{path}: {made} joins, {unconfirmed} unconfirmed; {made - unconfirmed} of {wanted} true joins found")
    for group in groups.values():
        if len(group) > 1:
            print("   ", " | ".join("{} <{}>".format(*identities[0]) for identities in group.values()))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        measure(Path(argument).resolve())
