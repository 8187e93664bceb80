"""Implements graph algorithms over numbered vertices. They know nothing of files, and none is recursive."""
