"""Joins the facts of all files: which file an import leads to, and which function a call runs."""
