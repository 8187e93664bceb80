"""A project with hotspots. All begins on day 0, and the last commit is on day 100.

    file                  churn in 30d   complexity   recency   score
    generated/big.py           200           20          1       (generated)
    src/hot.py                 100           35          1       3500
    tests/test_hot.py           50            4          1        200
    src/tie.py                  40            5          1        200
    src/young.py                 5            1         0.5         3   (2.5)
    src/born.py                  4            1          0          0
    src/plain.py                10            0
    src/cold.py                  0           40

The first four changed together twice. `tie.py` and `test_hot.py` import `hot.py`.
"""

from tests.helpers.code import function, lines
from tests.helpers.repository import ANN, BOB, CYD, day
from tests.query_core.helpers import repository

_START = {
    "generated/big.py": function("big", 20),
    "src/hot.py": function("hot", 35) + function("mild", 2) + function("flat", 0) + "class Bare: ...\n",
    "tests/test_hot.py": "from src.hot import hot\n" + function("test_hot", 4) + "hot(1)\n",
    "src/tie.py": "from src.hot import Bare, flat, hot, mild\nfrom generated.big import big\n"
    + function("tie", 5)
    + "hot(mild, mild, mild, flat, Bare, big)\n",
    "src/plain.py": "x = 1\n",
    "src/cold.py": function("cold", 40),
}
_CHURN = {"generated/big.py": 200, "src/hot.py": 100, "tests/test_hot.py": 50, "src/tie.py": 40}


def hot_repository(tmp_path_factory):
    repo = repository(tmp_path_factory, _START)
    half = {path: _START[path] + lines(churn // 2) for path, churn in _CHURN.items()}
    repo.commit("Half", half, date=day(80))
    repo.commit("Young", {"src/young.py": function("young", 1) + lines(1)}, date=day(85))
    repo.commit("Rest", {path: _START[path] + lines(churn) for path, churn in _CHURN.items()}, date=day(90))
    for author, count in ((ANN, 4), (BOB, 7), (CYD, 10)):
        repo.commit("Share", {"src/plain.py": "x = 1\n" + lines(count)}, author=author, date=day(95))
    repo.commit("Born", {"src/born.py": function("born", 1)}, date=day(100))
    return repo
