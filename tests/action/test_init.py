import re

import pytest
import yaml

from coresample.surfaces.init.files import WORKFLOWS
from tests.helpers.checkout import CHECKOUT
from tests.helpers.cli import invoke
from tests.helpers.code import function

EVERYTHING = [f"--workflow={name}" for name in WORKFLOWS]
ADDRESSES = ["--action=YOUR_ORG/coresample@v1", "--package=git+https://example.com/YOUR_ORG/coresample.git@v1"]


def test_the_examples_are_what_init_writes(repo):
    assert invoke("init", repo.path, *EVERYTHING, *ADDRESSES).returncode == 0

    written = {workflow.template: (repo.path / workflow.path).read_text() for workflow in WORKFLOWS.values()}
    assert written == {file.name: file.read_text() for file in CHECKOUT.glob("examples/*.yml")}
    for workflow in WORKFLOWS.values():
        assert written[workflow.template].startswith(f"# Save as {workflow.path}")


def test_the_workflows_get_the_addresses_and_the_default_branch_as_text(repo, tmp_path):
    repo.git("switch", "-qc", 'c++"]#')
    repo.commit(files={"src/a.py": ""})
    clone = repo.clone(tmp_path / "clone")
    clone.git("switch", "-qc", "topic")
    package = 'git+https://example.test/a"b.git@v2 #x'

    invoke("init", *EVERYTHING, "--action=shop/tools/coresample@v2.1", f"--package={package}", cwd=clone.path / "src")

    github = yaml.safe_load((clone.path / ".github/workflows/coresample.yml").read_bytes())
    assert github[True]["push"]["branches"] == [r'c\+\+"]#']  # YAML 1.1 reads `on` as true.
    assert github["jobs"]["check"]["steps"][1]["uses"] == "shop/tools/coresample@v2.1"
    gitlab = yaml.safe_load((clone.path / ".gitlab/coresample.yml").read_bytes())
    assert gitlab["coresample"]["variables"]["CORESAMPLE_PACKAGE"] == package


def test_the_config_changes_nothing_until_its_lines_are_uncommented(repo):
    repo.commit(files={"a.py": function("f", 22)})

    assert invoke("init", repo.path).stdout == "Wrote coresample.toml.\n"
    assert repo.git("status", "--porcelain") == "?? coresample.toml"
    assert repo.export().findings() == []

    settings = (repo.path / "coresample.toml").read_text().partition("\n")[2]
    repo.write({"coresample.toml": re.sub("(?m)^# ", "", settings)})
    assert [finding["rule"] for finding in repo.export().findings()] == ["function-complexity"]


@pytest.mark.parametrize("config", [{"Coresample.toml": "[[oops"}, {"pyproject.toml": "[tool.coresample]\nname='x'"}])
def test_no_file_is_overwritten_or_hidden(repo, tmp_path, config):
    repo.write(config | {".github/workflows/coresample.yml": "mine"})
    (repo.path / ".github/workflows/coresample-pages.yml").symlink_to(tmp_path / "outside")
    repo.commit()

    done = invoke("init", repo.path, "--workflow=github", "--workflow=pages", ADDRESSES[0])

    assert [line.split()[0] for line in done.stdout.splitlines()] == ["Kept"] * 3
    assert repo.git("status", "--porcelain") == ""
    assert not (tmp_path / "outside").exists()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--workflow=github"], "needs --action"),
        (["--workflow=pages", "--action=a/b@v1\n      - run: id"], "OWNER/REPO@REF"),
        (["--workflow=gitlab", "--package=coresample"], "needs --package"),
        (["--workflow=jenkins"], "not 'jenkins'"),
        (["--action=a/b@v1"], "--workflow"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, flags, said):
    done = invoke("init", tmp_path, *flags)

    assert done.returncode != 0
    assert said in done.stderr
    assert list(tmp_path.iterdir()) == []
