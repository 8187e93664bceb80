"""Nothing private leaves by default: credentials, untracked files, string literals, or `no_source` files."""

import json
from threading import Event

import pytest

import coresample
from coresample.inputs.options import AnalysisOptions
from coresample.operations.host import Host
from coresample.operations.open_source import SourceAt
from coresample.operations.shared_engine import SharedEngine
from coresample.pipeline.run import analyse_repository
from coresample.store.writer import writing_store
from coresample.support.progress import Progress
from query_core.dataset.policy import Privacy, Section
from query_core.dataset.section_types import SECTION_TYPES
from tests.helpers.cli import invoke
from tests.helpers.code import function
from tests.helpers.repository import Answers
from tests.helpers.unpacking import everything_in, found

BRANCHES = "".join(f"  if (x == {n}) {{ x += {n}; }}\n" for n in range(30))
PRIVATE = {
    "keys/k.py": 'def sign(key="CANARY"):\n    """CANARY."""\n' + function("work", 26),
    "src/a.py": function("a", 26),
}
NO_SOURCE = 'no_source = ["keys/"]\n'
LITERALS = {
    "a.js": """
        app.get("CANARY1", (x) => { function inner() {} });
        app.get("CANARY1", (x) => {});
        const routes = { "CANARY2": () => { const run = () => {}; }, 'CANARY3.x': { open() {} }, ["CANARY4" + x]() {} };
        table[`CANARY5`] = function () {};
        class Api { "CANARY6"() {} plain() {} }
    """
    + f'table["a"]["{"long " * 14}CANARY7 and more"] = () => {{}};',
    "b.ts": 'declare module "CANARY8" { export function f(): void; }\nclass Shape { "CANARY9" = () => 1; }\n',
    "c.py": "TABLE = {'CANARY10': lambda: 1}\nhooks['CANARY11'] = lambda: 2\non('CANARY12', lambda: 3)\n",
    "d.rb": "get 'CANARY13' do\n  1\nend\n",
    "e.go": 'package e\nvar _ = run("CANARY14", func() {})\n',
    "f.php": '<?php\nroute("CANARY15", function () {});\n"CANARY16"(1);\n',
}


def token(place):
    """A GitHub token by its shape, whose first letters say where it stands."""
    return "gh" + "p_" + (place + "9fK2mQ7xL4vB8nR1tY6wZ3cH5jD0sA2eGu")[:36].ljust(36, "q")


def exported(repo, tmp_path, **options):
    return everything_in(coresample.export(repo.path, tmp_path / "out.coresample", **options))


def test_credentials_are_masked_wherever_an_export_or_a_check_quotes_them(repo, tmp_path):
    places = [
        "OLDBODY",
        "NEWBODY",
        "ARGUMENT9",
        "DOCTEXT",
        "CUTSHORT",
        "CALLBACK",
        "TWINCALL",
        "SPECIFIER9",
        "COMMITLINE",
    ]
    places += ["DOCTITLE", "DOCLINK", "LINTED", "WAIVED"]
    key = ["-----BEGIN RSA " + "PRIVATE KEY-----", *(f"KEYLINE{n}" + "MIIEowIBAAKCAQEA7x9Qz" * 3 for n in range(9))]

    def module(body):
        head = (
            f'def work(x, key="{token("ARGUMENT9")}"):\n    """Use {token("DOCTEXT")}."""\n    login("{token(body)}")'
        )
        return (
            function("work", 26).replace("def work(x):", head) + f'def cut({"a, " * 89}b="{token("CUTSHORT")}"): ...\n'
        )

    repo.commit(files={"a.py": module("OLDBODY")})
    waiver = f'[[waivers]]\nrule = "nesting"\nnode = "a.py"\nreason = "{token("WAIVED")}"\n'
    files = {
        "a.py": module("NEWBODY"),
        "b.js": "".join(f'open("{token(place)}", (x) => {{\n{BRANCHES}}});\n' for place in ("CALLBACK", "TWINCALL"))
        + f'import "./gone.js?key={token("SPECIFIER9")}";\n',
        "id_rsa": "\n".join([*key, key[0].replace("BEGIN", "END"), ""]),
        "doc.md": f"# {token('DOCTITLE')}\n\n[x](gone/{token('DOCLINK')}.md)\n",
        "coresample.toml": waiver,
    }
    repo.commit(f"Use {token('COMMITLINE')} at postgres://admin:URLPART!pw1@db.example.com/prod", files)
    log = tmp_path / "lint.log"
    log.write_text(f"a.py:3:1: warning: unused '{token('LINTED')}' [-Wunused]\n")
    formats = ("text", "json", "markdown", "github", "sarif", "gitlab", "html")
    outputs = [flag for name in formats for flag in ("--output", f"{name}={tmp_path / 'all' / f'out.{name}'}")]
    done = invoke("check", repo.path, "--base", "HEAD~", "--source", "full", "--import", log, *outputs)
    assert done.returncode == 1
    written = everything_in(tmp_path / "all") + (done.stdout + done.stderr).encode()
    assert found({*places, "KEYLINE", "URLPART"}, written) == set()

    report, store = Answers(tmp_path / "all/out.html"), Answers(repo.path)
    assert report("source.get", id="id_rsa")["windows"][0]["text"].split("\n")[:-1] == [key[0], *["[masked]"] * 9]
    assert report("node.get", id="a.py#work")["node"]["signature"] == 'def work(x, key="[masked]")'
    assert report("source.get", id="a.py")["lineCount"] == store("source.get", id="a.py")["lineCount"]
    assert [row["node"]["name"] for row in report.findings(scope="b.js")] == ['open("[masked]")', 'open("[masked]")~2']
    assert [row.get("value") for row in report.findings()] == [row.get("value") for row in store.findings()]
    assert coresample.verify(tmp_path / "all/out.html", repo.path)["verdict"] == "matched"


def test_a_window_inside_a_private_key_is_masked_and_the_summary_counts_the_masks(repo, tmp_path):
    body = "".join(f"KEYLINE{n:02}" + "MIIEowIBAAKCAQEA7x9Qz" * 3 + "\n" for n in range(40))
    pem = "-----BEGIN " + "PRIVATE KEY-----\n" + body + "-----END " + "PRIVATE KEY-----"
    repo.commit(files={"a.py": f'KEY = """{pem}"""\n' + function("work", 26) + f'TOKEN = "{token("A")}"\n'})
    done = invoke("export", repo.path, "-o", tmp_path / "out.coresample", "--source", "full")
    assert "Credentials masked: 41" in done.stdout.splitlines()
    assert found({"KEYLINE", "work 25"}, exported(repo, tmp_path, as_of="2030-01-01")) == {"work 25"}


def test_an_untracked_file_is_measured_and_gives_no_text_until_it_is_added(repo, tmp_path):
    repo.commit(files={"a.py": function("a", 26, tag="TRACKED"), "settings.ini": "committed\n"})
    repo.git("rm", "--cached", "--quiet", "settings.ini")
    drafts = {
        "draft.py": '"""PURPOSE."""\n' + function("draft", 26, tag="BODY").replace("(x)", '(x, key="SIGNATURE")', 1),
        "draft.js": 'import "./SPECIFIER.js";\non("LITERAL", () => {});\n',
        "note.md": "---\ntags: [DOCTAG]\n---\n# DOCTITLE\n\n**DOCTERM** and [x](LINKTARGET.md)\n",
        "settings.ini": "NOTCOMMITTED\n",
    }
    repo.write({**drafts, "copy.py": function("a", 26, tag="TRACKED")})
    words = {"PURPOSE", "BODY", "SIGNATURE", "SPECIFIER", "LITERAL", "DOCTAG", "DOCTITLE", "DOCTERM", "LINKTARGET"}
    words.add("NOTCOMMITTED")
    output = tmp_path / "out.coresample"
    done = invoke("export", repo.path, "-o", output, "--source", "full", "--base", "HEAD")
    assert "Untracked: 5 files measured, with no text exported. `git add` brings them in." in done.stdout
    assert found({*words, "TRACKED"}, everything_in(output)) == {"TRACKED"}
    answers = Answers(output)
    assert (answers.value("draft.py", "cognitive_max"), answers("source.get", id="copy.py")["missing"]) == (
        26,
        "untracked",
    )
    assert coresample.verify(output, repo.path)["verdict"] == "matched"

    assert invoke("snapshot", "save", repo.path, "--ref", "draft").returncode == 0
    repo.git("add", "--all")
    assert found(words, exported(repo, tmp_path, source="full", rev="@draft")) == set()
    assert found(words, exported(repo, tmp_path, source="full")) == words


@pytest.mark.parametrize("by_config", [False, True], ids=["--source none", "no_source"])
def test_no_string_literal_survives_in_a_name(repo, tmp_path, by_config):
    repo.commit(files={**LITERALS, "coresample.toml": 'no_source = ["*"]' if by_config else ""})
    answers = repo.export(source="windows" if by_config else "none")
    assert found({"CANARY"}, everything_in(answers.path)) == set()

    def names(source):
        rows = source("hierarchy.get", depth=8, include_symbols=True)["nodes"]
        return [row["id"] for row in rows if row["kind"] == "symbol"]

    hidden, plain = names(answers), names(Answers(repo.path))
    assert len(set(hidden)) == len(plain) and {
        name for name in plain if "CANARY" not in name and "long" not in name
    } < set(hidden)
    assert sum("CANARY" in name for name in plain) >= 16
    assert coresample.verify(answers.path, repo.path)["verdict"] == "matched"


@pytest.mark.parametrize(
    "excuse",
    [
        """[[waivers]]\nrule = "function-complexity"\nnode = 'a.js#app.get("/CANARY")'\nreason = "Known."\n""",
        """[[waivers]]\nrule = "function-complexity"\nnode = 'a.js#*("/CAN*")'\nreason = "Known."\n""",
        """[[rules]]\nid = "function-complexity"\nexclude = ['"/CANARY"']\n""",
    ],
    ids=["waiver", "glob", "exclude"],
)
def test_hiding_a_literal_leaves_the_verdict_as_it_is(repo, excuse):
    script = "".join(f'app.get("{route}", (x) => {{\n{BRANCHES}}});\n' for route in ("/CANARY", "/other"))
    repo.commit(files={"a.js": script, "coresample.toml": excuse})
    plain, hidden = (
        invoke("check", repo.path, "--format", "json", *flags).stdout for flags in ([], ["--source", "none"])
    )
    for review in (json.loads(plain)["data"], json.loads(hidden)["data"]):
        assert (review["message"], review["staleWaivers"]) == ("1 error.", [])
    assert "/other" in plain and found({"/other", "CANARY"}, hidden.encode()) == set()


def sparse(repo):
    repo.commit(files={"coresample.toml": NO_SOURCE})
    repo.git("sparse-checkout", "set", "--no-cone", "/src/")


def linked(repo):
    (repo.path / "coresample.toml").symlink_to("cfg/real.toml")
    repo.commit(files={"cfg/real.toml": NO_SOURCE})


def linked_out_of_a_sparse_checkout(repo):
    linked(repo)
    repo.git("sparse-checkout", "set", "--no-cone", "/src/", "/coresample.toml")


def only_in_the_revision(repo, name="coresample.toml", config=NO_SOURCE):
    repo.commit(files={name: config})
    repo.commit(files={name: None})
    return {"rev": "HEAD~"}


def linked_only_in_the_revision(repo):
    linked(repo)
    repo.commit(files={"coresample.toml": None})
    return {"rev": "HEAD~"}


def only_in_a_trend_snapshot(repo):
    repo.commit(files={"coresample.toml": NO_SOURCE})
    repo.commit(files={"coresample.toml": None, "keys/k.py": None}, date="2021-06-01T12:00:00Z")
    return {"trend": 2}


def only_on_the_base_since_the_branch_began(repo):
    repo.commit()
    repo.commit(files={"coresample.toml": NO_SOURCE})
    repo.git("checkout", "--quiet", "-b", "topic", "HEAD~")
    return {"base": "main"}


def beside_an_empty_config(repo):
    repo.commit(files={"coresample.toml": "# Nothing.\n", "pyproject.toml": f"[tool.coresample]\n{NO_SOURCE}"})


def in_a_snapshot_saved_after_a_move(repo):
    repo.commit()
    repo.move("keys/k.py", "k.py")
    repo.commit(files={"coresample.toml": NO_SOURCE})
    assert invoke("snapshot", "save", repo.path, "--ref", "moved").returncode == 0
    return {"rev": "@moved"}


PLACES = {
    **{
        place.__name__: place
        for place in (
            sparse,
            linked,
            linked_out_of_a_sparse_checkout,
            only_in_the_revision,
            linked_only_in_the_revision,
            only_in_a_trend_snapshot,
            only_on_the_base_since_the_branch_began,
            beside_an_empty_config,
            in_a_snapshot_saved_after_a_move,
        )
    },
    "other_letter_case": lambda repo: only_in_the_revision(repo, "Coresample.toml"),
    "beside_an_unknown_key": lambda repo: only_in_the_revision(repo, config=NO_SOURCE + "typo = 1\n"),
    "only_in_the_base": lambda repo: {"base": only_in_the_revision(repo)["rev"]},
}


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
def test_no_source_holds_wherever_the_config_is(repo, tmp_path, place):
    repo.write(PRIVATE)
    assert found({"CANARY", "a 25"}, exported(repo, tmp_path, source="full", **place(repo) or {})) == {"a 25"}


def test_a_revisions_config_that_cannot_be_parsed_withholds_everything(repo, tmp_path):
    repo.write(PRIVATE)
    with pytest.warns(UserWarning, match="All source is withheld"):
        content = exported(repo, tmp_path, **only_in_the_revision(repo, config=NO_SOURCE + "[broken\n"))
    assert found({"CANARY", "a 25"}, content) == set()


def test_two_configs_with_settings_and_a_link_that_leads_outside_are_refused(repo, tmp_path):
    repo.commit(files={"coresample.toml": 'name = "x"', "pyproject.toml": f"[tool.coresample]\n{NO_SOURCE}"})
    with pytest.raises(coresample.Error, match=r"Both coresample\.toml and pyproject\.toml"):
        repo.export()
    (tmp_path / "outside.toml").write_text(NO_SOURCE)
    repo.commit(files={"coresample.toml": None, "pyproject.toml": None})
    (repo.path / "coresample.toml").symlink_to(tmp_path / "outside.toml")
    with pytest.raises(coresample.Error, match="leads to no file inside the repository"):
        repo.export()


def test_the_engine_behind_serve_and_mcp_gives_out_no_private_file(repo):
    waiver = """[[waivers]]\nrule = "function-complexity"\nnode = 'keys/db.js#open("CANARY")'\nreason = "Known."\n"""
    repo.commit(files={**PRIVATE, "keys/db.js": f'open("CANARY", (x) => {{\n{BRANCHES}}});\n', "kept.txt": "kept\n"})
    repo.move("keys/k.py", "moved.py")
    repo.commit()
    repo.write({".env": "CANARY\n", "draft.py": "x = 1\n", "draft.md": "# Draft\n"})
    repo.export(base="HEAD~")
    engine = SharedEngine(Host(SourceAt(repo.path)))

    def ask(name, **args):
        envelope = json.loads(engine.query_json(name, json.dumps(args), Event()))
        assert envelope["ok"], envelope
        return envelope["data"]

    assert ask("source.get", id=".env")["missing"] == "untracked"
    assert all(ask("source.get", id=name)["complete"] for name in ("draft.py", "draft.md", "kept.txt", "moved.py"))

    repo.write({"coresample.toml": NO_SOURCE + waiver})  # It holds at once, with no new snapshot.
    answers = [
        ask("source.get", id="moved.py"),
        ask("source.get", id="keys/k.py", snapshot="base"),
        ask("node.get", id="moved.py#sign"),
        ask("file.outline", path="keys/db.js"),
        ask("review.get", baseline="base"),
        *(ask("finding.get", id=row["id"]) for row in ask("findings.list")["rows"]),
    ]
    assert "CANARY" not in json.dumps(answers)
    assert [answer["missing"] for answer in answers[:2]] == ["withheld-by-config"] * 2
    assert (answers[4]["counts"]["open"], answers[4]["counts"]["waived"]) == (2, 1)


def test_the_engine_behind_serve_and_mcp_obeys_the_bases_no_source(repo):
    repo.commit(files={**PRIVATE, "coresample.toml": NO_SOURCE})
    repo.commit(files={"coresample.toml": None})
    repo.export(base="HEAD~")
    answer = SharedEngine(Host(SourceAt(repo.path))).query_json("source.get", '{"id": "keys/k.py"}', Event())
    assert json.loads(answer)["data"]["missing"] == "withheld-by-config"


def test_an_untracked_manifest_does_not_name_the_report(repo, tmp_path):
    repo.commit(files={"a.py": ""})
    repo.write({"package.json": '{"name": "CANARY"}'})
    assert found({"CANARY"}, exported(repo, tmp_path)) == set()


def test_a_snapshot_that_was_saved_without_the_privacy_sections_leaks_nothing(repo, tmp_path):
    repo.commit(files={"a.js": 'const routes = { "CANARY1"() {}, plain() {} };\n'})
    repo.write({"note.md": "# CANARY2\n"})
    run = analyse_repository(repo.path, AnalysisOptions(), Progress())
    for name in ("quoted_names", "untracked"):
        del run.snapshots[0].sections[name]
    with writing_store(run.store) as store:
        store.set_ref("old", store.save(run.snapshots[0]))
    repo.commit(files={"a.js": "const routes = { plain() {} };\n", "note.md": None})
    answers = repo.export(base="@old", source="none")
    assert found({"CANARY1", "CANARY2"}, everything_in(answers.path)) == set()
    assert answers("node.get", id="a.js#routes.plain", baseline="base")["inBaseline"]


def test_every_section_has_a_privacy_policy_and_one_without_cannot_be_exported(repo, monkeypatch):
    assert set(SECTION_TYPES.values()) == set(Section.__subclasses__())
    assert all(isinstance(section.privacy, Privacy) for section in SECTION_TYPES.values())
    repo.commit(files={"a.py": ""})
    monkeypatch.delattr(SECTION_TYPES["packages"], "privacy")
    with pytest.raises(coresample.Error, match="'packages' has no privacy policy"):
        repo.export()
