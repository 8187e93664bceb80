"""Builds a small repository in which it is plain who knows what."""

from tests.helpers.repository import ANN, BOB, CYD, Repository, day

PAIRED = "Pair\n\nCo-authored-by: Deedee <deedee@example.test>\nco-authored-by: Claude <noreply@anthropic.com>"


def module(length, edited=0):
    return "".join(f"v{number} = {int(number < edited)}\n" for number in range(length))


def make_team(path):
    """Cyd left long ago. Ann alone knows `solo.py`, in which Bob changed one line, and both know `shared.py`."""
    repo = Repository(path)
    repo.commit(files={"old/legacy.py": module(30), "gone.py": "gone = True\n"}, author=CYD, date=day(0))
    repo.commit(files={"gone.py": None}, author=CYD, date=day(1))
    repo.commit(files={"app/solo.py": module(40), "app/shared.py": module(20)}, author=ANN, date=day(300))
    repo.commit(files={"app/solo.py": module(40, 1), "app/shared.py": module(20, 4)}, author=BOB, date=day(301))
    repo.commit("Reformat", {"app/solo.py": module(40, 30)}, author=BOB, date=day(302))
    repo.commit(f"{PAIRED}\nCo-authored-by: {ANN}", {"app/pair.py": module(10)}, author=ANN, date=day(303))
    repo.commit(files={"app/made.py": module(5)}, author="Copilot <copilot@github.com>", date=day(304))
    return repo
