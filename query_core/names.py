"""The parts of a symbol's name. In `Job.run(int)~2`, `(int)` is an overload's label and `~2` a namesake's number."""

import re

_NUMBER = re.compile(r"~[0-9]+(?=\.|$)")
_LABELLED = re.compile(r'((?:.*\.)?(?:operator\(\)|(?!operator\(\)$)[^.(]+))\([^."]*\)')


def unnumbered(name: str) -> str:
    return _NUMBER.sub("", name) if "~" in name else name


def unlabelled(name: str) -> str:
    """Without the label at its end. An anonymous function's `items.map()` looks the same, so it is not for those."""
    found = _LABELLED.fullmatch(name) if name.endswith(")") else None
    return found[1] if found else name


def own_name(name: str, *, anonymous: bool = False) -> str:
    """Without its scopes, label and number."""
    own = name.rpartition(".")[2]
    if own.isidentifier():
        return own
    return unnumbered(own) if anonymous else unlabelled(unnumbered(own))
