"""Records how values move through one file, in the same form for every language.

`resolve.value_flow` links the files.
"""
