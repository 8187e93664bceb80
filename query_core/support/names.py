"""Takes a symbol's name apart.

In `Job.run(int)~2`, `Job` is a scope, `(int)` is the label of an overload, and `~2` numbers a repeated name.
"""

import re

_NUMBER = re.compile(r"~[0-9]+(?=\.|$)")
_LABELLED = re.compile(r'((?:.*\.)?(?:operator\(\)|(?!operator\(\)$)[^.(]+))\([^."]*\)')


def without_number(name: str) -> str:
    return _NUMBER.sub("", name) if "~" in name else name


def without_label(name: str) -> str:
    """Remove an overload's label from a name. Do not pass an anonymous function: `items.map()` looks like a label."""
    found = _LABELLED.fullmatch(name) if name.endswith(")") else None
    return found[1] if found else name


def own_name(name: str, *, anonymous: bool = False) -> str:
    """Return a name without its scopes, label and number."""
    own = name.rpartition(".")[2]
    if own.isidentifier():
        return own
    return without_number(own) if anonymous else without_label(without_number(own))
