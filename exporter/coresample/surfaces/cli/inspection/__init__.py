"""Supports the commands that print tables: it resolves the target that a user typed, and formats the answer."""

from coresample.surfaces.cli.inspection import pages
from coresample.surfaces.cli.inspection.inspector import Inspector

__all__ = ["Inspector", "pages"]
