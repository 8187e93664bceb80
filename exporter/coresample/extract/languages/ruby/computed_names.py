"""Finds the shapes of the names that Ruby code puts together, such as `handle_*` for `"handle_#{event}"`."""

import re

_INTERPOLATION = re.compile(r"#\{[^{}\n]{0,120}\}")
_INTERPOLATED = re.compile(r'"([\w:/\0]++)[?!=]?"')
_PREFIX = re.compile(r"""["'](\w++)(?:::)?["']\s?\+|(?:start_with\?\(["']|/\^|/\\A)(\w+_)""")
_SUFFIX = re.compile(r"""\+\s?["'](\w++)[?!]?["']""")
_SHORTEST = 3


def computed_names(text: str) -> set[str]:
    """Only the longest fixed stretch of a name is kept. `*` stands for the rest."""
    found = {f"{joined or tested}*" for joined, tested in _PREFIX.findall(text)}
    found |= {f"*{suffix}" for suffix in _SUFFIX.findall(text)}
    for written in _INTERPOLATED.findall(_INTERPOLATION.sub("\0", text)) if "#{" in text else ():
        *namespaces, name = re.split("::|/", written)
        if "\0" in written:
            found |= {f"{each}::" for each in namespaces if "\0" not in each}
            stretches = name.split("\0")
            longest = max(stretches, key=len)
            found.add("*" * (longest != stretches[0]) + longest + "*" * (longest != stretches[-1]))
    return {each for each in found if len(each.strip("*")) >= _SHORTEST}
