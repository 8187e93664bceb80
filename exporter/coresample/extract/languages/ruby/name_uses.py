"""Collects the names in each class, module and method of a Ruby file, for finding unused code."""

import re

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts.name_uses import NameUses
from coresample.extract.languages.ruby.computed_names import computed_names
from coresample.extract.languages.scoped.base_dialect import BaseDialect
from coresample.extract.languages.scoped.name_parts import split_into_parts

_COMPUTED_CALL = re.compile(
    r"""(?x) (?<![\w@]) (?: @?(\w++) (?:\.new|\.with)? (?:\([^()\n]{0,80}\))? &?\. )?  # The receiver, if it has one.
    (?: (?:(?:public_|__)?send(?:__)?|try!?|method) (?:\(\s*+|(?<=send)[ ])
        (?: :?"\#\{[^{}\n]{0,80}\}(?:_\#|[?!]?") | [@*a-z] )  # A name of which no stretch is fixed.
      | \w*(?:instance|public)_methods\b | methods\. )"""
)
_NO_VALUE = re.compile(r"^[ \t]*+(?:class|module|include|extend|rescue|raise|when|helper)\b.*", re.MULTILINE)
_NAMES_A_CLASS = re.compile(r"^[ \t]*+(?:rescue|raise|when)\b.*", re.MULTILINE)
_CONSTANT_AS_VALUE = re.compile(r"\b[A-Z]\w*+(?![.:(\[])")
_LOOKS_UP_CONSTANTS = re.compile(r"\b(?:const_get|constants|(?:safe_)?constantize)\b")
_CONSTANT = re.compile(r"\b[A-Z]\w*+")
_ONLY_LOADS = re.compile(r"^[ \t]*+require(?:_relative)?\b.*", re.MULTILINE)


def read_name_uses(dialect: BaseDialect, symbols: list[Symbol]) -> NameUses:
    """A part's `members` are the constants that it passes on. `strings` are the namespaces that may be searched."""
    pieces, texts = split_into_parts(dialect, symbols, lambda form: "in_block" not in form.parts), []
    for part, form, own in pieces:
        texts.append(text := "\n".join(own))
        # Outside a class's body, `include` mixes a module into a class that we do not know.
        values = (_NO_VALUE if form and part.kind != "method" else _NAMES_A_CLASS).sub("", text)
        part.members = " ".join(sorted(set(_CONSTANT_AS_VALUE.findall(values))))
        if "send" in text or "try" in text or "method" in text:
            receivers = set(_COMPUTED_CALL.findall(text))
            part.inspects_self = not receivers.isdisjoint(("", "self", "class"))
            part.inspects = sorted(receivers - {""})
    text = "\n".join(texts)
    lookups = [line for line in text.split("\n") if "const" in line and _LOOKS_UP_CONSTANTS.search(line)]
    return NameUses(
        [piece.part for piece in pieces],
        " ".join(sorted(set(_CONSTANT.findall(" ".join(lookups))))),
        sorted(computed_names(text)),
        is_program=False,
        has_effects=bool(_ONLY_LOADS.sub("", texts[0]).strip("\ufeff \t\r\n")),
        inspects_itself=bool(lookups),
        lists_modules=False,
    )
