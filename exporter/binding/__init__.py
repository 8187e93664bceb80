"""Binds names to declarations, across the files of the languages in `exporter.languages.scoped`.

`joining` joins the files' namespaces and types, `lookup` finds a name there, `evaluation` follows an
expression, `overloads` and `calling` choose what a call runs, and `binder` says what that means for each file.
"""
