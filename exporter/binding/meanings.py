"""What an expression turns out to mean."""

from enum import Enum, auto
from typing import NamedTuple

from exporter.binding.spaces import Entry, Space
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import Import


class Is(Enum):
    UNKNOWN = auto()
    MISSING = auto()
    """It should be in the tree."""
    PRESUMED = auto()
    """It comes from something external, though nothing says what it is."""
    SPACE = auto()
    """A namespace or a type, or anything external that has a name."""
    INSTANCE = auto()
    FUNCTIONS = auto()


class Meaning(NamedTuple):
    what: Is
    space: Space | None = None
    """For functions: the type in which they were looked up."""
    entries: tuple[Entry, ...] = ()
    """The declarations that it names."""
    arguments: tuple["Meaning", ...] = ()
    via: str = "flow"
    through: Import | None = None
    """The import by which its first name was found."""
    exact: bool = False
    """It is of no subclass."""
    inherited: bool = False
    """Only the members of its bases count."""


UNKNOWN = Meaning(Is.UNKNOWN)
MISSING = Meaning(Is.MISSING)
PRESUMED = Meaning(Is.PRESUMED)


class Outcome(NamedTuple):
    """Of a call."""

    state: str
    """`in_tree`, `outside`, `undetermined` or `unresolved`. Empty if it is no call after all."""
    callee: Meaning = UNKNOWN
    targets: tuple[Entry, ...] = ()
    result: Meaning = UNKNOWN


Wanted = tuple[tuple[int, ...], ...]
"""The kinds of declaration that a name may mean where it stands, in groups, of which the first that has any counts."""

_TYPES = (op.TYPE, op.ALIAS)
AS_VALUE: Wanted = ((op.VALUE, op.VARIANT), _TYPES, (op.FUNCTION,))
AS_TYPE: Wanted = (_TYPES,)
AS_CALLEE: Wanted = ((op.FUNCTION, op.CONSTRUCTOR), (op.VARIANT,), _TYPES, (op.VALUE,))
AS_MACRO: Wanted = ((op.MACRO_RULE,),)
AS_IMPORTED: Wanted = (*AS_VALUE, *AS_MACRO)


def unnamed(meaning: Meaning) -> Meaning:
    """The value alone, without how it was named."""
    if meaning.what is Is.FUNCTIONS:
        return UNKNOWN
    return Meaning(meaning.what, meaning.space, arguments=meaning.arguments, exact=meaning.exact)


def instance_of(meaning: Meaning) -> Meaning:
    if meaning.space is not None and meaning.space.is_type and meaning.what is not Is.FUNCTIONS:
        return Meaning(Is.INSTANCE, meaning.space, arguments=meaning.arguments)
    return PRESUMED if meaning.what is Is.PRESUMED else UNKNOWN
