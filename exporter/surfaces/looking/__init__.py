"""Answers for people: finding what they mean, and laying the answer out."""

from exporter.surfaces.looking import pages
from exporter.surfaces.looking.finder import Looking

__all__ = ["Looking", "pages"]
