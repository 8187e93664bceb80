"""Turns snapshots into the dataset that an export carries."""
