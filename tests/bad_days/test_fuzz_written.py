"""Whatever a person or a tool wrote is read, or refused with its file's name."""

import json
import re
import tomllib

import msgspec
import pytest

import coresample
from exporter.config.settings import load_config
from exporter.files.patterns import compile_patterns
from exporter.importers.placing import Placing
from exporter.importers.reading import read_import
from exporter.importers.secrets import Secrets
from exporter.markdown.facts import DocumentFacts
from exporter.markdown.parsing import read_document
from exporter.opening import read_export
from exporter.workspace import Workspace
from query_core.dataset import columns
from query_core.dataset.chunks import MANIFEST, ChunkSource, compress
from query_core.dataset.imported import ImportedFindings
from query_core.model.snapshot import Snapshot
from tests.bad_days.fuzzing import altered, damaged, rounds, showing
from tests.formats.sample import CONFIG, RULES, TRACE_LINKS
from tests.importers.shapes import APP, at, result, sarif
from tests.importers.test_formats import CARGO, FORMATS, GCC_JSON, RUSTC, published
from tests.support.repository import Repository

STEP = {"location": at("app.py", 2) | {"message": {"text": "From [here](1)."}}}
RULE = {"id": "R1", "guid": "g", "messageStrings": {"m": {"text": "{0} {{"}}, "properties": {"tags": ["cwe-798"]}}
FULL_SARIF = sarif(
    result(ruleIndex=0, message={"id": "m", "arguments": ["x"]}, level=None, provenance={"invocationIndex": 0}),
    result({"index": 0}, rule="R2", codeFlows=[{"threadFlows": [{"locations": [STEP, {"index": 0}]}]}]),
    result(locations=[at({"uri": "m.c", "uriBaseId": "ROOT"}, 1, endLine=2, endColumn=1, snippet={"text": "free"})]),
    result(suppressions=[{"status": "rejected"}], rule="R3"),
    rules=[RULE | {"helpUri": "https://example.test/r1", "defaultConfiguration": {"level": "note"}}],
    invocations=[{"ruleConfigurationOverrides": [{"descriptor": {"index": 0}, "configuration": {"level": "error"}}]}],
    artifacts=[{"location": {"uri": "app.py"}}],
    originalUriBaseIds={"ROOT": {"uri": "file:///ci/work/"}},
    threadFlowLocations=[STEP],
    versionControlProvenance=[{"revisionId": "abcdef12"}],
    automationDetails={"id": "a/b"},
)
DOCUMENT = """\
---
title: "A: b"
tags: [x, y]
updated: 2024-01-02T03:04:05+01:00
aliases:
  - &a Other
  - *a
---
# Head `code` {#id}

[a](b.md#c "d") ![i][r] [[Wiki#h|label]] <a href="e&amp;.md" id=f> **Bold** API %%[x](y)%% $[z](w)$ &#xD800; ^block

> - | a | [b](<c d>) |
>   |---|---|

[r]: g%20h.png
[^1]: Ibid.
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("fuzz") / "repo")
    repo.commit(files={"app.py": f"import lib\n{APP}", "lib.py": "import app\n", "m.c": "free(p);\nfree(p);\n"})
    repo.chunks = read_export(repo.export().path)
    return repo


def as_toml(value, separator=", "):
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {as_toml(item)}" for key, item in value.items() if item is not None)
        return separator.join(pairs).join("{}" if separator == ", " else ["", "\n"])
    if isinstance(value, list):
        return f"[{', '.join(as_toml(item) for item in value if item is not None)}]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def spoilt(chance, sample, write=json.dumps):
    """Text is damaged as bytes, and a document mostly as values."""
    if isinstance(sample, str) or chance.random() < 0.2:
        return damaged(chance, (sample if isinstance(sample, str) else write(sample)).encode())
    return write(altered(chance, sample)).encode(errors="backslashreplace")


def outcome(file, data, read):
    file.write_bytes(data)
    with showing(data):
        try:
            read(file)
        except coresample.Error as error:
            assert error.reason == "invalid_input" and file.name in error.message
            return "refused"
    return "read"


def test_fuzz_the_importers(project, tmp_path):
    source = ChunkSource(project.chunks.__getitem__)
    snapshot = Snapshot.load(source, source.manifest.snapshots[0], [])
    message = json.loads(published(7).partition("\r\n\r\n")[2])
    samples = [
        *(content for content, _, _ in FORMATS),
        *[FULL_SARIF] * 8,
        GCC_JSON,
        RUSTC,
        CARGO[1],
        message,
        TRACE_LINKS,
    ]

    def read(file):
        placing = Placing(read_import(file), snapshot, None, Workspace(project.path, None))
        table = placing.section(Secrets(placing.secret_texts()))
        assert columns.decode(columns.encode(table), ImportedFindings) == table

    outcomes = {outcome(tmp_path / "tool.out", spoilt(chance, chance.choice(samples)), read) for chance in rounds(800)}
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("name", ["coresample.toml", "rules.json"])
def test_fuzz_the_config(project, tmp_path, name):
    """What is taken can also be stored in an export, and run."""
    is_toml, manifest = name.endswith(".toml"), ChunkSource(project.chunks.__getitem__).manifest
    document = tomllib.loads(CONFIG)
    rules = [*document.pop("rules"), *json.loads(RULES)["rules"]]

    def read(file):
        config = load_config(Workspace(tmp_path, None), None, None if is_toml else file)
        config.excludes("a/b.py")
        manifest.rules, manifest.waivers = config.rules, config.waivers
        manifest.project.name = config.name or "repository"
        chunks = {**project.chunks, MANIFEST: compress(columns.encode(manifest))}
        envelope = json.loads(coresample.Engine(ChunkSource(chunks.__getitem__)).query_json("findings.list"))
        assert envelope["ok"], envelope

    def written(chance):
        own = {"rules": chance.sample(rules, 2)}
        if is_toml:
            return spoilt(chance, own | document if chance.random() < 0.5 else own, lambda value: as_toml(value, "\n"))
        return spoilt(chance, own)

    assert {outcome(tmp_path / name, written(chance), read) for chance in rounds(200)} == {"read", "refused"}


def test_fuzz_markdown():
    for chance in rounds(200):
        sample = chance.choice([DOCUMENT, DOCUMENT, '+++\ntitle = "A"\nupdated = 2024-01-02\ntags = ["x"]\n+++\n# B\n'])
        with showing(text := damaged(chance, sample.encode()).decode(errors="replace")):
            facts = msgspec.msgpack.decode(msgspec.msgpack.encode(read_document(text)), type=DocumentFacts)
            assert all(1 <= link.line <= len(re.split("\r\n?|\n", text)) for link in facts.links)


def test_fuzz_ignore_patterns_against_git(repo):
    """We rewrite pathspec's expressions, so that none takes exponential time."""
    pieces = ["a", "b", "ab", "*a", "*b", "a*b", "?", "[ab]", "[!a]", "[*]", "\\*", "*[!b]"]
    for chance in rounds(3):
        ours, asked = set(), []
        for folder in range(60):
            names = ("".join(chance.choices(pieces, k=chance.randint(1, 3))) for _ in range(chance.randint(1, 2)))
            pattern = chance.choice(["", "/", "**/"]) + chance.choice(["/", "/**/"]).join(names)
            pattern += chance.choice(["", "*", "/"])
            repo.write({f"{folder}/.gitignore": pattern})
            names = ["".join(chance.choices("aaabb*", k=chance.randint(1, 4))) for _ in range(9)]
            paths = ["/".join(chance.choices(names, k=chance.randint(1, 3))) for _ in range(40)]
            asked += [f"{folder}/{path}" for path in paths]
            ours |= {f"{folder}/{path}" for path in compile_patterns([pattern]).match_files(paths)}
        assert set(repo.git("check-ignore", "--stdin", stdin="\n".join(asked).encode()).split()) == ours
