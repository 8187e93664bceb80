"""Builds a small repository whose tables can be worked out by hand."""

from tests.helpers.code import function, lines
from tests.helpers.repository import ANN, BOB, Repository, day

FORMULA = "=SUM(1).py"
BOT = "dependabot[bot] <bot@example.test>"
MAIN = "import json\nfrom app.hard import knot\n\n\ndef main():\n    json.dumps(knot(1))\n"


def make_shop(path) -> Repository:
    """The snapshot's time is day 500, so the commit of day 0 is older than those whose lines are counted."""
    repo = Repository(path)
    first = {
        "app/hard.py": function("knot", 20),
        "app/shared.py": function("both", 16),
        "app/old.py": function("idle", 30),
        "app/deep/main.py": MAIN,
        "tools/build.lua": "local function build()\n  return 1\nend\n",
        "logo.png": b"\x89PNG\0\0",
        "README.md": "# Shop\n",
    }
    repo.commit("Start", first, date=day(0))
    repo.commit(
        "Fix the knot", {"app/hard.py": function("knot", 21), FORMULA: function("f", 1)}, author=BOB, date=day(450)
    )
    repo.commit("@everyone, it's shared", {"app/shared.py": function("both", 17)}, author=BOB, date=day(460))
    repo.commit("Bump", {"README.md": "# Shop\n" + lines(2)}, author=BOT, date=day(470))
    repo.commit("Share more", {"app/shared.py": function("both", 18)}, author=ANN, date=day(500))
    return repo
