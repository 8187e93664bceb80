"""Generates source code whose metrics are known in advance."""


def function(name, branches, *, tag=""):
    """Return a Python function of 2 × branches + 2 lines, with cognitive complexity `branches` and nesting 1."""
    tests = "".join(f"    if x == {n}:\n        x = '{tag or name} {n}'\n" for n in range(branches))
    return f"def {name}(x):\n{tests}    return x\n"


def lines(count, tag="line"):
    return "".join(f"# {tag} {number}\n" for number in range(count))
