"""Damages configs, tool reports and Markdown, and checks that each is read or refused with its file's name."""

import json
import re
import tomllib

import msgspec
import pytest

import coresample
from coresample.enrich.tool_findings.formats import read_tool_report
from coresample.enrich.tool_findings.secrets import Secrets
from coresample.enrich.tool_findings.section_builder import ToolFindingsBuilder
from coresample.extract.markdown.facts import DocumentFacts
from coresample.extract.markdown.parsing import read_document
from coresample.inputs.config.settings import load_config
from coresample.inputs.workspace import Workspace
from coresample.operations.open_source import read_export
from coresample.support.patterns import compile_patterns
from query_core.dataset import columns
from query_core.dataset.chunks import MANIFEST, ChunkSource, compress
from query_core.dataset.imported import ImportedFindings
from query_core.model.snapshot import Snapshot
from tests.bad_days.fuzzing import altered, damaged, note_input_on_failure, rounds
from tests.enrich.tool_findings.shapes import APP, at, result, sarif
from tests.enrich.tool_findings.test_formats import CARGO, FORMATS, GCC_JSON, RUSTC, published
from tests.formats.sample import CONFIG, RULES, TRACE_LINKS
from tests.helpers.repository import Repository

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


def corrupt(rng, sample, write=json.dumps):
    """Return a corrupted sample. Text is damaged as bytes, while a structured document mostly gets odd values."""
    if isinstance(sample, str) or rng.random() < 0.2:
        return damaged(rng, (sample if isinstance(sample, str) else write(sample)).encode())
    return write(altered(rng, sample)).encode(errors="backslashreplace")


def outcome(file, data, read):
    file.write_bytes(data)
    with note_input_on_failure(data):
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
        placing = ToolFindingsBuilder(read_tool_report(file), snapshot, None, Workspace(project.path, None))
        table = placing.section(Secrets(placing.secret_texts()))
        assert columns.decode(columns.encode(table), ImportedFindings) == table

    outcomes = {outcome(tmp_path / "tool.out", corrupt(rng, rng.choice(samples)), read) for rng in rounds(800)}
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("name", ["coresample.toml", "rules.json"])
def test_fuzz_the_config(project, tmp_path, name):
    """A config that is accepted can also be stored in an export, and its rules can be run."""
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

    def written(rng):
        own = {"rules": rng.sample(rules, 2)}
        if is_toml:
            return corrupt(rng, own | document if rng.random() < 0.5 else own, lambda value: as_toml(value, "\n"))
        return corrupt(rng, own)

    assert {outcome(tmp_path / name, written(rng), read) for rng in rounds(200)} == {"read", "refused"}


def test_fuzz_markdown():
    for rng in rounds(200):
        sample = rng.choice([DOCUMENT, DOCUMENT, '+++\ntitle = "A"\nupdated = 2024-01-02\ntags = ["x"]\n+++\n# B\n'])
        with note_input_on_failure(text := damaged(rng, sample.encode()).decode(errors="replace")):
            facts = msgspec.msgpack.decode(msgspec.msgpack.encode(read_document(text)), type=DocumentFacts)
            assert all(1 <= link.line <= len(re.split("\r\n?|\n", text)) for link in facts.links)


def test_fuzz_ignore_patterns_against_git(repo):
    """Our matching must agree with git's, although we rewrite pathspec's regexes to avoid exponential time."""
    pieces = ["a", "b", "ab", "*a", "*b", "a*b", "?", "[ab]", "[!a]", "[*]", "\\*", "*[!b]"]
    for rng in rounds(3):
        ours, asked = set(), []
        for folder in range(60):
            names = ("".join(rng.choices(pieces, k=rng.randint(1, 3))) for _ in range(rng.randint(1, 2)))
            pattern = rng.choice(["", "/", "**/"]) + rng.choice(["/", "/**/"]).join(names)
            pattern += rng.choice(["", "*", "/"])
            repo.write({f"{folder}/.gitignore": pattern})
            names = ["".join(rng.choices("aaabb*", k=rng.randint(1, 4))) for _ in range(9)]
            paths = ["/".join(rng.choices(names, k=rng.randint(1, 3))) for _ in range(40)]
            asked += [f"{folder}/{path}" for path in paths]
            ours |= {f"{folder}/{path}" for path in compile_patterns([pattern]).match_files(paths)}
        assert set(repo.git("check-ignore", "--stdin", stdin="\n".join(asked).encode()).split()) == ours
