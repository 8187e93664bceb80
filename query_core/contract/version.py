"""Holds the semantic version of the commands' arguments and results."""

API_VERSION = "1.0.0"
