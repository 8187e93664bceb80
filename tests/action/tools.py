"""Finds the programs and files that `make tools` installs."""

from tests.helpers.checkout import CHECKOUT


def tool(name):
    file = CHECKOUT / ".venv/tools" / name
    assert file.exists(), f"{name} is missing. `make tools` installs it."
    return file
