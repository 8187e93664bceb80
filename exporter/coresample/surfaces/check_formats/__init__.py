"""Formats the core's review of a change for `coresample check`, with one module for each output format."""
