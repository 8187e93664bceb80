"""Applies a `.mailmap`, tells which identities it has ruled on, and writes new entries for it."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from coresample.inputs.git.scratch import Identity, mapped_identities

_ENTRY = re.compile(r"(?!#)([^<]*)<([^>]+)>([^<]*<)?")


class Mailmap:
    def __init__(self, text: str, identities: Iterable[Identity]) -> None:
        written = sorted(identities)
        self.mapped = dict(zip(written, mapped_identities(text, written), strict=True))
        self._names: dict[str, set[str]] = defaultdict(set)
        only_named = set()
        for entry in filter(None, map(_ENTRY.match, text.split("\n"))):
            self._names[entry[2].lower()].update(filter(None, [entry[1].strip()]))
            if not entry[3]:
                only_named.add(entry[2].lower())
        changed = {after for before, after in self.mapped.items() if before != after}
        self._changed = {(name, address.lower()) for name, address in changed}
        self._common_names = {name for name, address in self._changed if address in only_named}

    def rulings(self, identity: Identity) -> Iterator[Hashable]:
        """Yield keys for the person whom the mailmap declares a mapped identity to be, if it mentions the identity.

        Identities that share a key are one person, and all others that have a key are different people.
        """
        name, address = identity[0], identity[1].lower()
        declared = self._names.get(address)
        if (name, address) in self._changed or (declared is not None and (not declared or name in declared)):
            yield address, name if declared and len(declared) > 1 else ""
            # Entries such as `Name <address>` join several addresses by giving them one name, as in `git shortlog`.
            if name in self._common_names:
                yield name


def entry(proper: Identity, written: Identity) -> str:
    """Return the line that maps one identity to another. The space keeps a name with a `#` from being a comment."""
    line = " ".join(filter(None, [proper[0], f"<{proper[1]}>", written[0], f"<{written[1]}>"]))
    return f" {line}" if line.startswith("#") else line
