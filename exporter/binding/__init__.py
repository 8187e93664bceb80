"""Binds names to declarations, across the files of the languages in `exporter.languages.scoped`.

`spaces` joins the files' namespaces and types, `lookup` and `members` find a name there, `evaluation` follows an
expression, `overloads` and `dispatch` choose what a call runs, and `binder` says what that means for each file.
"""
