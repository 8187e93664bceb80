"""Defines the commands, one in each module. `query_core.registry` lists them."""
