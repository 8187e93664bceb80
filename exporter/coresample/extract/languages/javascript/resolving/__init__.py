"""Finds where a specifier leads. `lookup.py` has the rules, and the other modules have what they consult."""
