"""Holds the semantic version of the commands' arguments and results."""

API_VERSION = "0.3.0"
