"""The config file, the rules file, and dates."""

import json
import tomllib
from datetime import UTC, date, datetime

import pytest

import coresample
from coresample.inputs.config.dates import seconds_of
from coresample.inputs.config.project import identify
from coresample.inputs.config.settings import load_config
from coresample.inputs.workspace import Workspace
from tests.helpers.checkout import CHECKOUT
from tests.helpers.code import function, lines

EXAMPLES = CHECKOUT / "examples"
CONFIG = """\
exclude = ["vendor/"]
default_rules = false

[roles]
lab = ["spikes/**"]

[[rules]]
id = "short"
type = "metric-max"
metric = "loc"
max = 3
severity = "warning"
excludeRoles = ["test"]
"""


def loaded(folder, files, rules=None):
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config(Workspace(folder, None), None, rules and folder / rules)


def test_the_config_excludes_assigns_roles_and_sets_rules(repo):
    long = lines(4)
    repo.commit(
        files={"coresample.toml": CONFIG, "a.py": long, "a/vendor/b.py": long, "spikes/c.py": "", "test_d.py": long}
    )
    answers = repo.export()
    assert set(answers.files()) == {"coresample.toml", "a.py", "spikes/c.py", "test_d.py"}
    assert answers.files()["spikes/c.py"]["role"] == "lab"
    assert {row["id"] for row in answers.findings()} == {"short|a.py", "short|coresample.toml"}
    assert {note["code"]: note["count"] for note in answers.completeness()["source"]["notes"]}["excluded"] == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("coresample.toml", "\ufeff" + CONFIG.replace("\n", "\r\n")),
        ("Coresample.TOML", CONFIG),
        ("coresample.toml", CONFIG.replace("excludeRoles", "exclude_roles").replace("default_rules", "Default-Rules")),
        (
            "coresample.toml",
            CONFIG.replace('"warning"', '"Warning"').replace("metric-max", "METRIC-MAX").replace("lab", "Lab"),
        ),
        ("coresample.toml", CONFIG.replace('["vendor/"]', '"./vendor/"') + '"$comment" = "why"\n'),
        ("pyproject.toml", "[tool.coresample]\n" + CONFIG.replace("[r", "[tool.coresample.r")),
        ("coresample.toml", "[tool.coresample]\n" + CONFIG.replace("[r", "[tool.coresample.r")),
    ],
)
def test_a_config_as_people_write_it_means_the_same(tmp_path_factory, name, text):
    clean = loaded(tmp_path_factory.mktemp("clean"), {"coresample.toml": CONFIG})
    config = loaded(tmp_path_factory.mktemp("written"), {name: text})
    assert config.rules == clean.rules
    assert config.excludes("vendor/x.py")
    assert config.roles["lab"].match_file("spikes/a/b.py")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("exclude = [", "coresample.toml cannot be read"),
        ("# é\n".encode("latin-1"), "not UTF-8"),
        ('exclued = ["a"]', "exclued: unknown"),
        ("exclude = 3", "exclude: expected"),
        ('[roles]\nlabs = ["a"]', "unknown role 'labs'"),
        ("[roles]\nlab = [1]", "roles.lab"),
        (CONFIG.replace('"loc"', '"lines"'), "rule 'short': metric: 'lines' is not a metric"),
        (CONFIG.replace("max = 3", 'max = "3"'), "rule 'short': max: expected"),
    ],
)
def test_a_bad_config_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(coresample.Error, match=cause) as refusal:
        loaded(tmp_path, {"coresample.toml": text})
    assert refusal.value.code == 65


def test_a_broken_pyproject_that_does_not_mention_us_is_no_obstacle(tmp_path):
    assert "function-complexity" in [rule.id for rule in loaded(tmp_path, {"pyproject.toml": "[project"}).rules]


def test_a_rules_file_replaces_the_configs_rules_and_keeps_the_defaults(tmp_path):
    rules = "\ufeff" + json.dumps({"$schema": "", "rules": [{"id": "nesting", "max": 2}]}, indent=1).replace(
        "\n", "\r\n"
    )
    files = {"coresample.toml": CONFIG.replace("false", "true"), "rules.json": rules}
    by_id = {rule.id: rule for rule in loaded(tmp_path, files, "rules.json").rules}
    assert "short" not in by_id
    assert (by_id["nesting"].max, by_id["file-size"].max) == (2, 1000)


@pytest.mark.parametrize(
    ("text", "cause"), [("[]", "one object"), ("{", "cannot be read"), ('{"rules": 1}', "rules: ")]
)
def test_a_bad_rules_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(coresample.Error, match=cause):
        loaded(tmp_path, {"rules.json": text}, "rules.json")


def test_the_examples_load_and_the_config_shows_every_rule_type_that_runs(repo):
    example = (EXAMPLES / "coresample.toml").read_text()
    repo.commit(files={"coresample.toml": example, "src/app/a.py": function("f", 21)})
    answers = repo.export()
    assert {rule["id"] for rule in tomllib.loads(example)["rules"] if rule.get("enabled", True)} <= {
        rule["id"] for rule in answers("api.describe")["rules"]
    }
    assert len({rule["type"] for rule in answers("api.describe")["rules"]}) == 11
    assert "function-complexity|src/app/a.py#f" in [row["id"] for row in answers.findings()]
    assert "short-functions" in [
        rule["id"] for rule in repo.export(rules=EXAMPLES / "rules.json")("api.describe")["rules"]
    ]


END_OF_DAY = datetime(2024, 12, 31, 23, 59, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *[(text, END_OF_DAY) for text in ("2024-12-31", "2024/12/31", "31.12.2024", "12/31/2024", " 31 Dec 2024 ")],
        *[(text, END_OF_DAY) for text in ("December 31, 2024", "20241231", date(2024, 12, 31))],
        ("2024-03-04", datetime(2024, 3, 4, 23, 59, 59, tzinfo=UTC)),
        ("2024-12-31T18:00+01:00", datetime(2024, 12, 31, 17, tzinfo=UTC)),
        ("2024-12-31 00:00", datetime(2024, 12, 31, tzinfo=UTC)),
    ],
)
def test_dates_may_be_spelt_as_people_spell_them(written, meant):
    assert seconds_of(written) == meant.timestamp()


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("03/04/2024", "more than one"),
        ("March 2024", "more than one"),
        ("soon", "not a date"),
        ("2024-12-31 10:00 XYZ", "not a date"),
    ],
)
def test_an_ambiguous_date_is_refused(written, cause):
    with pytest.raises(coresample.Error, match=cause):
        seconds_of(written)


@pytest.mark.parametrize(
    ("remote", "name", "url"),
    [
        ("https://user:token@github.com/org/repo.git", "org/repo", "https://github.com/org/repo"),
        ("git@gitlab.com:group/sub/repo.git", "sub/repo", "https://gitlab.com/group/sub/repo"),
        ("ssh://git@bitbucket.org:22/org/repo/", "org/repo", "https://bitbucket.org/org/repo"),
        ("https://git.example.test/org/repo?token=1", "org/repo", None),
        ("/home/someone/repo", "from-manifest", None),
        ("C:\\code\\repo", "from-manifest", None),
        (None, "from-manifest", None),
    ],
)
def test_the_project_is_named_by_its_remote_without_credentials_or_local_paths(remote, name, url):
    project = identify(None, remote, {"package.json": '{"name": "from-manifest"}'}.get)
    assert (project.name, project.url) == (name, url)


def test_a_pattern_matches_an_accent_however_it_is_composed(tmp_path):
    config = loaded(tmp_path, {"coresample.toml": 'exclude = ["caf\\u00e9/", "the\\u0301/", "!caf\\u00e9/a"]'})
    paths = ["caf\u00e9/b", "cafe\u0301/b", "th\u00e9/b", "the\u0301/b", "cafe/b", "cafe\u0301/a"]
    assert list(map(config.excludes, paths)) == [True, True, True, True, False, False]


def test_a_slip_in_a_rules_file_is_named_by_its_line(tmp_path):
    with pytest.raises(coresample.Error, match=r"rules\.json cannot be read: .* line 3"):
        loaded(tmp_path, {"rules.json": '{"rules": [\n{"id": "a"}\n{"id": "b"}]}'}, "rules.json")
