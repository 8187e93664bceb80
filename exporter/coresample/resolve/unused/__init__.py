"""Finds the code that no entry point reaches.

Each language has a `Finder` (`finders.py`), which describes its files to one `UseGraph` (`graph.py`): what may be
listed, what uses what, and where the program starts. `verdicts.py` then walks the graph, first from the product's entry
points and then from the tests. A wrong row costs more than a missed one, so a finder keeps whatever it is unsure of.
"""
