"""A pattern in the config that matches no file gets a warning."""

import pytest

from tests.helpers.cli import invoke
from tests.helpers.repository import Repository

FILES = {
    "src/Core/a.py": "import requests\n\n\ndef run():\n    pass\n",
    "src/web/b.py": "x = 1\n",
    "src/web/.gitignore": "bundle/\n",
    "café/c.py": "x = 1\n",
    "vendor/d.py": "x = 1\n",
    "cache/.gitignore": "*\n!.gitignore\n",
    ".gitignore": "node_modules/\n/dist\n*.log\n",
}
MATCHING = """
exclude = ["./vendor/", "!vendor/d.py", "node_modules", "dist/**", "**/*.log", "bundle/", "src/web/bundle", "local/"]
no_source = "café/"
roles.lab = ["src/web/*.py"]

[[rules]]
id = "nesting"
exclude = ["src/Core/a.py#run", "dist/**"]

[[rules]]
id = "imports"
type = "forbid-import"
severity = "warning"
from = "src/Core"
to = ["src/web/**", "requests", "pypi:never-imported"]
except = "src/web/b.py"

[[rules]]
id = "layers"
type = "layered-deps"
severity = "warning"
layers = [["src/Core/"], ["."]]
"""
UNMATCHED = r"""
exclude = ["vendor/", "vendr/", "!kept.py", "SRC/web/*.PY"]
no_source = ["src/core/", 'src\web', "secrets/"]
roles.lab = "spikes/"

[[rules]]
id = "nesting"
exclude = ["src/Core/a.py#walk"]

[[rules]]
id = "imports"
type = "forbid-import"
from = ["vendor/**", "*.py"]
to = ["./src/web/**", "wbe"]
except = "b.py"

[[rules]]
id = "layers"
type = "layered-deps"
layers = [['src\core'], ["src/we"]]

[[rules]]
id = "barrels"
type = "no-internal-only-barrels"
packageRoots = ["packages/"]
"""
PACKAGE = ' If it is a package that nothing imports yet, write its id, such as "npm:left-pad".'
WARNINGS = [
    'exclude: "vendr/" matches no file.',
    'exclude: "!kept.py" matches no file.',
    'exclude: "SRC/web/*.PY" matches no file. Did you mean "src/web/*.py"?',
    'no_source: "src/core/" matches no file. Did you mean "src/Core/"?',
    'no_source: "src\\web" matches no file. Did you mean "src/web"?',
    'no_source: "secrets/" matches no file. It withholds no source.',
    'roles.lab: "spikes/" matches no file.',
    "rule 'nesting': exclude: \"src/Core/a.py#walk\" matches no file.",
    "rule 'imports': from: \"vendor/**\" matches no file.",
    "rule 'imports': from: \"*.py\" matches no file.",
    'rule \'imports\': to: "./src/web/**" matches no file. Did you mean "src/web/**"?',
    "rule 'imports': to: \"wbe\" matches no file." + PACKAGE,
    "rule 'imports': except: \"b.py\" matches no file." + PACKAGE,
    'rule \'layers\': layers: "src\\core" matches no file. Did you mean "src/Core"?',
    "rule 'layers': layers: \"src/we\" matches no file.",
    "rule 'barrels': packageRoots: \"packages/\" matches no file.",
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("patterns") / "repo")
    repo.commit(files=FILES)
    repo.write({".git/info/exclude": "local/\n", "local/e.py": "x = 1\n"})
    return repo


def warnings_of(repo, *command):
    done = invoke(*command, cwd=repo.path)
    assert done.returncode == 0, done.stderr
    return [line.removeprefix("warning: ") for line in done.stderr.splitlines() if "matches no file" in line]


@pytest.mark.parametrize("command", [("export", "-o", "../out.coresample"), ("check", "--base", "HEAD")])
def test_each_pattern_that_matches_nothing_is_named_once(project, command):
    project.write({"coresample.toml": UNMATCHED})
    assert warnings_of(project, *command) == WARNINGS


def test_patterns_that_match_or_name_ignored_files_or_packages_get_no_warning(project):
    project.write({"coresample.toml": MATCHING})
    assert warnings_of(project, "check") == []


def test_the_config_that_init_writes_gets_no_warning(repo):
    repo.commit(files={"a.py": "x = 1\n"})
    assert invoke("init", cwd=repo.path).returncode == 0
    assert (repo.path / "coresample.toml").exists()
    assert warnings_of(repo, "check") == []
