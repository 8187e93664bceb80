"""Selects the tests that a change can break. To miss a failing test is a fault, and to add others only a cost."""
