"""Gives the core's tables to polars. No other package imports polars, so an export never loads it."""
