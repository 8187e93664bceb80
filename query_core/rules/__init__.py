"""Checks rules against a snapshot. Each rule type has one module, and `registry.py` lists them."""
