"""Joins the alternatives of a name that each build binds differently, so that a use reaches them all."""

from collections.abc import Sequence

from msgspec.structs import replace

from coresample.resolve.declarations.resolutions import Resolution, ResolutionKind

_MAX_VARIANTS = 32


def join_variants(found: Sequence[Resolution]) -> Resolution:
    """Return the first resolution that the repository declares, extended by the others of its kind."""
    ours = [each for each in found if each.entries or (each.namespace and not each.namespace.external)]
    if len(ours) < 2:
        return (ours or found)[0]
    # A function and a module may share a name, as in `mod spawn; pub use spawn::spawn;`.
    functions = (each for each in ours if each.kind is ResolutionKind.FUNCTIONS)
    first = next(functions, ours[0]) if is_module(ours[0]) else ours[0]
    alike = [each for each in ours if each.kind is first.kind and _sort(each) == _sort(first)][:_MAX_VARIANTS]
    joined = replace(first, entries=tuple(dict.fromkeys(entry for each in alike for entry in each.entries)))
    if first.kind is ResolutionKind.FUNCTIONS:
        return joined
    namespaces = dict.fromkeys(namespace for each in alike for namespace in (each.namespace, *each.variants))
    return replace(joined, variants=tuple(each for each in namespaces if each and each is not first.namespace))


def is_module(found: Resolution) -> bool:
    return found.kind is ResolutionKind.NAMESPACE and found.namespace is not None and not found.namespace.is_type


def _sort(found: Resolution) -> int | None:
    """Tell a function from a macro of the same name, as they are not alternatives."""
    return found.entries[0].kind if found.kind is ResolutionKind.FUNCTIONS else None
