"""Defines what a file offers to other code. `query_core/dataset/public_api.py` explains the kinds and the traits."""

from msgspec import Struct

MAX_HEADER = 4000


class Offer(Struct, array_like=True, gc=False):
    """A name that other files can reach. Private members are left out."""

    name: str
    """The name with those of the enclosing types, as in `Job.run`. Overloads share it."""
    kind: str
    line: int
    public: bool = True
    """Whether the file means others to use the name. A private class counts too, as a public one may extend it."""
    symbol: str = ""
    header: str = ""
    """The declaration without its body or value. It is empty if the symbol's signature says the same."""
    traits: str = ""
    targets: tuple[str, ...] = ()
    """The dotted names of a type's bases, or the one that an alias stands for."""
    specifier: str = ""
    """The module from which an alias is imported. Its target is then a name in that module, or empty for all of it."""
    namespace: str = ""
    """The namespace that the file itself puts around the declaration."""


def traits_of(**traits: object) -> str:
    return " ".join(name for name, holds in traits.items() if holds)
