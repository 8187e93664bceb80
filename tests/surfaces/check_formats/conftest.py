import json

import pytest

from tests.helpers.cli import invoke
from tests.helpers.code import function
from tests.helpers.repository import Repository


class Branch(Repository):
    """`old.py` breaks the default rule on main already. `topic` is checked out."""

    def __init__(self, path, files=None):
        super().__init__(path)
        self.commit(files={"old.py": function("old", 30), "fine.py": function("fine", 2), **(files or {})})
        self.git("remote", "add", "origin", "https://github.com/org/repo.git")
        self.git("checkout", "-q", "-b", "topic")

    def check(self, *flags, base="main"):
        return invoke("check", *(["--base", base] if base else []), *flags, cwd=self.path)

    def review(self, *flags, base="main"):
        done = self.check("--format", "json", *flags, base=base)
        return done.returncode, json.loads(done.stdout).get("data")


@pytest.fixture
def branch_with(tmp_path):
    return lambda files=None: Branch(tmp_path / "repo", files)


@pytest.fixture
def branch(branch_with):
    return branch_with()
