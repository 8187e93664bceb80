"""Finds what a change did to the public declarations, and judges whether that can break a caller."""
