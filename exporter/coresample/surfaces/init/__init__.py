"""Holds the files that `coresample init` writes."""
