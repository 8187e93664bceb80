"""Puts proposals in the place of the template's examples. Names from the repository stay text."""

import re
from collections.abc import Iterable

from coresample.surfaces.init.proposal import LayersProposal, PathProposal, Proposals

_GUESSES = 'A guess is commented out: remove its "# " if it is right.'


def config_text(template: str, proposals: Proposals) -> str:
    replacements = {
        "# entry_points =": _entry_points(proposals.entry_points),
        "# [roles]": _vendored(proposals.vendored),
        '# id = "layers"': "\n\n".join(map(_layers, proposals.layers)),
    }
    return "\n\n".join(
        next((text for mark, text in replacements.items() if text and mark in paragraph), paragraph)
        for paragraph in template.split("\n\n")
    )


def _entry_points(found: list[PathProposal]) -> str:
    heading = f"## Files that count as used, besides the entry points that are found without help.\n## {_GUESSES}"
    # In this key, a `#` would start the name of a symbol.
    rows = (_row(each, _pattern(each.path).replace("#", "?")) for each in found)
    return "\n".join([heading, "entry_points = [", *rows, "]"]) if found else ""


def _vendored(found: list[PathProposal]) -> str:
    heading = "## Other projects' code. Imports of it still resolve, and the default rules and rankings skip it."
    guesses = [f"## {_GUESSES}"] if any(each.is_guess for each in found) else []
    rows = (_row(each, _pattern(each.path)) for each in found)
    return "\n".join([heading, *guesses, "[roles]", "generated = [", *rows, "]"]) if found else ""


def _row(proposal: PathProposal, pattern: str) -> str:
    return f"{'# ' if proposal.is_guess else ''}    {_string(pattern)}, # {proposal.evidence}"


def _layers(proposal: LayersProposal) -> str:
    rule = proposal.rule
    lines = [
        "[[rules]]",
        f"id = {_string(rule.id)}",
        'type = "layered-deps"',
        "layers = [ # Lowest first.",
        *(f"    {_list(layer)}, # {why}" for layer, why in zip(rule.layers, proposal.evidence, strict=True)),
        "]",
        f"excludeRoles = {_list(rule.exclude_roles)}",
        *(["exemptTypeOnly = true # Some imports of types do go upwards."] if rule.exempt_type_only else []),
    ]
    heading = "## No folder here imports one of a higher layer today."
    if proposal.is_guess:
        return "\n# ".join([f"{heading} That may be chance, so the rule is commented out.", *lines])
    return "\n".join([f"{heading} An import that does will fail the check.", *lines])


def _pattern(path: str) -> str:
    """Return the `.gitignore` pattern for just this path. TOML cannot hold a byte that is not UTF-8."""
    return "/" + re.sub("[\udc80-\udcff]", "?", re.sub(r"[\\*?\[\]]| $", r"\\\g<0>", path))


def _list(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_string, texts))}]"


def _string(text: str) -> str:
    """Return a TOML string of one line, which is safe in a comment too."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"' + "".join(each if each.isprintable() else f"\\U{ord(each):08X}" for each in escaped) + '"'
