"""Defines the abstract values that an expression can hold.

A value is `subject << SHIFT | kind`. Values are integers so that a set of them has the same order in every run.
"""

SHIFT = 4
KIND = (1 << SHIFT) - 1

# These are the kinds of value. The subject is a node of the program, unless the kind's docstring says otherwise.
MARKER = 0
"""One of the markers below, such as `UNKNOWN`."""
LITERAL = 1
"""A literal key. The subject is an index into `Program.keys`."""
TYPE = 2
"""A type alias. The subject is the node that holds the values of an annotation with this type."""
MODULE = 3
"""A module. The subject is its first node."""
CONTAINER = 4
FUNCTION = 5
UNBOUND_METHOD = 6
"""A method that takes its receiver as its first argument."""
PARTIAL = 7
"""A partly applied function, for which we do not know where positional arguments go."""
CLASS = 8
ANY_SUBCLASS = 9
INSTANCE = 10
ANY_INSTANCE = 11
"""An instance of the class or of any subclass."""
SUPER = 12
STATIC_SUPER = 13

FUNCTIONS = (FUNCTION, UNBOUND_METHOD, PARTIAL)
CLASSES = (CLASS, ANY_SUBCLASS)
INSTANCES = (INSTANCE, ANY_INSTANCE)

# These are the markers, whose kind is `MARKER`.
UNKNOWN = 0 << SHIFT
UNSEEN_ARGUMENT = 1 << SHIFT
"""Whatever callers outside the repository may pass."""
EXTERNAL = 2 << SHIFT
"""A name from outside the repository. Its members are external too."""
EXTERNAL_INSTANCE = 3 << SHIFT
EXTERNAL_MEMBER = 4 << SHIFT
"""A member of an external instance. Calling it leaves the repository, and nothing else is known about it."""
MISSING = 5 << SHIFT
"""The value of an import that leads into the repository, but to no declaration."""
TOO_MANY = 6 << SHIFT
"""More values than the limits allow. It is always the only value in its set."""

Values = frozenset[int]

NONE: Values = frozenset()
ONLY_UNKNOWN = frozenset({UNKNOWN})
ONLY_EXTERNAL = frozenset({EXTERNAL})
ONLY_EXTERNAL_INSTANCE = frozenset({EXTERNAL_INSTANCE})
ONLY_EXTERNAL_MEMBER = frozenset({EXTERNAL_MEMBER})
ONLY_MISSING = frozenset({MISSING})
ONLY_TOO_MANY = frozenset({TOO_MANY})


def only(subject: int, kind: int) -> Values:
    """Return a set with just one value."""
    return frozenset((subject << SHIFT | kind,))
