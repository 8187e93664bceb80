"""The types that describe what an expression or a call resolves to."""

from enum import Enum, auto

from msgspec import Struct

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import Import
from coresample.resolve.declarations.namespaces import Entry, Namespace


class ResolutionKind(Enum):
    UNKNOWN = auto()
    MISSING = auto()
    """The name should be declared in the repository, and is not."""
    PRESUMED_EXTERNAL = auto()
    """The value comes from external code, and nothing else is known about it."""
    NAMESPACE = auto()
    """A namespace, a type, or anything external that has a name."""
    INSTANCE = auto()
    FUNCTIONS = auto()


class Resolution(Struct, frozen=True, gc=False):
    """What an expression refers to."""

    kind: ResolutionKind
    namespace: Namespace | None = None
    """The namespace or type, or the type of an instance. For functions, it is the type in which they were looked up."""
    entries: tuple[Entry, ...] = ()
    """The declarations that the expression names."""
    arguments: tuple["Resolution", ...] = ()
    """The type arguments of a generic type."""
    via: str = "flow"
    """How the name was found: `scope`, `import`, `receiver` or `flow`."""
    through: Import | None = None
    """The import through which the expression's first name was found."""
    exact: bool = False
    """Whether the value is of exactly this type, and never of a subclass."""
    inherited: bool = False
    """Whether only the members of the base types count, as after `super`."""
    variants: tuple[Namespace, ...] = ()
    """The namespaces that take the place of `namespace` in other builds."""


UNKNOWN = Resolution(ResolutionKind.UNKNOWN)
MISSING = Resolution(ResolutionKind.MISSING)
PRESUMED_EXTERNAL = Resolution(ResolutionKind.PRESUMED_EXTERNAL)


class CallOutcome(Struct, frozen=True, gc=False):
    """What a call runs and returns."""

    state: str
    """`in_tree`, `outside`, `undetermined` or `unresolved`, or empty if the expression is not a call after all."""
    callee: Resolution = UNKNOWN
    targets: tuple[Entry, ...] = ()
    result: Resolution = UNKNOWN


WantedKinds = tuple[tuple[int, ...], ...]
"""The kinds of declaration that a name may refer to in its position, in groups. The first group with a match wins."""

_TYPES = (op.TYPE, op.ALIAS)
AS_VALUE: WantedKinds = ((op.VALUE, op.VARIANT), _TYPES, (op.FUNCTION,))
AS_TYPE: WantedKinds = (_TYPES,)
AS_CALLEE: WantedKinds = ((op.FUNCTION, op.CONSTRUCTOR), (op.VARIANT,), _TYPES, (op.VALUE,))
AS_MACRO: WantedKinds = ((op.MACRO_RULE,),)
AS_IMPORTED: WantedKinds = (*AS_VALUE, *AS_MACRO)


def value_only(resolution: Resolution) -> Resolution:
    """Return the value without the declarations and the import through which it was found."""
    if resolution.kind is ResolutionKind.FUNCTIONS:
        return UNKNOWN
    kind, namespace, variants = resolution.kind, resolution.namespace, resolution.variants
    return Resolution(kind, namespace, arguments=resolution.arguments, exact=resolution.exact, variants=variants)


def instance_of(resolution: Resolution) -> Resolution:
    if (
        resolution.namespace is not None
        and resolution.namespace.is_type
        and resolution.kind is not ResolutionKind.FUNCTIONS
    ):
        arguments, variants = resolution.arguments, resolution.variants
        return Resolution(ResolutionKind.INSTANCE, resolution.namespace, arguments=arguments, variants=variants)
    return PRESUMED_EXTERNAL if resolution.kind is ResolutionKind.PRESUMED_EXTERNAL else UNKNOWN
