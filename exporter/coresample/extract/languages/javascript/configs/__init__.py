"""Reads what the configs of bundlers, test runners and frameworks say, without running them."""
