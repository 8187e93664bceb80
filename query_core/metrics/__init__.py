"""Defines the metrics, and computes every figure that is derived from one snapshot."""
