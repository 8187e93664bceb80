"""The Python API, the flags, the routes, the tools and the action's inputs may grow, and never change."""

from pathlib import Path

from tests.surfaces.public_surface import public_surface

PROMISED = Path(__file__).with_name("public_surface.txt").read_text(encoding="utf-8").splitlines()


def test_nothing_that_was_promised_has_changed():
    now = public_surface()
    assert [line for line in PROMISED if line not in now] == [], "This would break users' scripts."


def test_nothing_becomes_public_by_accident():
    added = [line for line in public_surface() if line not in PROMISED]
    assert added == [], "To promise these for good, add them to public_surface.txt."
