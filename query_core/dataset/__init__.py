"""Defines the format of a snapshot, which is the same in the store and in an export."""
