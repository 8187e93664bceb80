"""Builds repositories, rules and altered datasets for the tests of the core."""

import json
from itertools import count

from query_core.dataset import columns
from query_core.dataset.chunks import MANIFEST, ChunkSource, compress, section_hash
from query_core.dataset.file import dataset_file, read_dataset_file
from tests.helpers.repository import Answers, Repository

DEFAULT_RULES = [
    "function-complexity",
    "broken-link",
    "nesting",
    "file-size",
    "import-cycle",
    "hotspot",
    "new-copy",
    "forgotten-twin",
]

_numbers = count()


def repository(tmp_path_factory, *commits):
    """Build a repository with one commit a day. Each commit is given as a mapping from paths to text."""
    repo = Repository(tmp_path_factory.mktemp("core") / "repo")
    for files in commits:
        repo.commit("Change", files)
    return repo


def rule(rule_type, rule_id="r", **fields):
    return {"id": rule_id, "type": rule_type, **fields}


def at_most(metric, limit, rule_id="r", **fields):
    return rule("metric-max", rule_id, metric=metric, max=limit, **fields)


def forbid(importer, target, rule_id="r", **fields):
    return rule("forbid-import", rule_id, to=target, **{"from": importer}, **fields)


def rules_file(beside, *rules, defaults=False):
    disabled = [] if defaults else [{"id": rule_id, "enabled": False} for rule_id in DEFAULT_RULES]
    file = beside.path.parent / f"rules-{next(_numbers)}.json"
    file.write_text(json.dumps({"rules": [*rules, *disabled]}))
    return file


def judged(repo, *rules, defaults=False):
    """Open the store of an exported repository with these rules."""
    return Answers(repo.path, rules=rules_file(repo, *rules, defaults=defaults))


class Dataset:
    """A copy of an export that a test can alter in ways that no repository would cause."""

    def __init__(self, answers):
        self._folder = answers.path.parent
        self.chunks = dict(read_dataset_file(answers.path.read_bytes()))
        self._source = ChunkSource(self.chunks.__getitem__)
        self.manifest = self._source.manifest

    def edit(self, section_type, change):
        """Change a section of the head."""
        hashes = self.manifest.snapshots[-1].sections
        section = columns.decode(self._source.section(hashes[section_type.name]), section_type)
        change(section)
        encoded = columns.encode(section)
        hashes[section_type.name] = section_hash(encoded)
        self.chunks[section_hash(encoded)] = compress(encoded)
        return self

    def open(self):
        file = self._folder / f"altered-{next(_numbers)}.dataset"
        file.write_bytes(dataset_file(self.chunks | {MANIFEST: compress(columns.encode(self.manifest))}))
        return Answers(file)


def with_older_baseline(answers):
    """Return the same export, altered as if another index version had made its first snapshot."""
    dataset = Dataset(answers)
    dataset.manifest.snapshots[0].index_version = "0"
    return dataset.open()


def ids(rows):
    return [row["id"] for row in rows]


def node_ids(rows):
    return [row["node"]["id"] for row in rows]


def pick(row, *keys):
    return tuple(row[key] for key in keys)


def by_node(rows, key):
    return {row["node"]["id"]: row.get(key) for row in rows}


def span(start, end):
    return {"startLine": start, "endLine": end}


def failed(answers, command, **args):
    return pick(answers.failure(command, **args), "code", "reason")


def entries(value):
    """Yield every key and value at any depth of an answer."""
    if isinstance(value, dict):
        yield from value.items()
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from entries(item)
