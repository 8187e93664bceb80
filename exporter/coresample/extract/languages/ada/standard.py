"""Names the root packages of Ada's standard library."""

STANDARD_ROOTS = frozenset({"ada", "system", "interfaces", "gnat"})
