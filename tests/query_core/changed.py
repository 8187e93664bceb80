"""A baseline and a head. The rule `knotty` allows a complexity of 5, and `ban` forbids importing `os`.

    file in src/   loc        complexity   hotspot score             findings
    worse.py       24 → 30    6 → 9        10 × 6 → 16 × 9 = 144     worsened
    same.py        27         7            10 × 7 = 70               two carried over
    broken.py      6 → 16     2 → 6        → 10 × 6 = 60             new
    added.py       → 24       → 11         → 24 × 11 × 0.167 = 44    new
    fixed.py       18 → 8     8 → 3        → 10 × 3 = 30             resolved
    better.py      20 → 16    9 → 7        → 4 × 7 = 28              improved
    slightly.py    14 → 16    6 → 7        → 2 × 7 = 14              worsened
    calm.py        4 → 8      1            → 4 × 1 = 4
    gone.py        52 →       10 →                                   resolved

`tests/test_a.py` grows from 3 lines to 8, and `notes.txt` and `generated/x.py` are new, with one line each.
`worse.py` and `same.py` changed together twice before the baseline; `broken.py` and `calm.py` twice after it.
"""

from tests.helpers.code import function, lines
from tests.helpers.repository import day
from tests.query_core.helpers import at_most, forbid, repository, rules_file

_SAME = "import os\n" + function("f", 7)


def _sources(**complexities):
    return {f"src/{name}.py": function("f", branches, tag=name) for name, branches in complexities.items()}


def _with_lines(count, files):
    return {path: text + lines(count) for path, text in files.items()}


def changed_export(tmp_path_factory):
    early = _sources(worse=6) | {"src/same.py": _SAME}
    start = early | _sources(broken=2, fixed=8, better=9, slightly=6, calm=1)
    start |= {"src/gone.py": function("gone", 10) + lines(30, "gone"), "tests/test_a.py": lines(3)}
    repo = repository(tmp_path_factory, start)
    repo.commit("Early", _with_lines(5, early), date=day(85))
    base = repo.commit("Baseline", _with_lines(10, early), date=day(90))
    change = _sources(broken=6, fixed=3, better=7, slightly=7) | _with_lines(10, _sources(worse=9))
    change |= _with_lines(2, _sources(calm=1)) | {"src/gone.py": None, "src/added.py": function("fresh", 11)}
    change |= {"tests/test_a.py": lines(8), "notes.txt": "Note\n", "generated/x.py": "x = 1\n"}
    repo.commit("Change", change, date=day(95))
    repo.commit("Head", _with_lines(2, _sources(broken=6)) | _with_lines(4, _sources(calm=1)), date=day(100))
    rules = rules_file(repo, at_most("symbol_cognitive", 5, "knotty"), forbid("src/", "python:os", "ban"))
    return repo.export(base=base, rules=rules)
