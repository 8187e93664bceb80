"""Reads what an analysis starts from: git, the files, the config and the options."""
