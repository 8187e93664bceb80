"""Memoizes results on the snapshot or comparison that they are derived from, so that they are freed along with it."""

from collections.abc import Callable, Hashable
from functools import cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

# Callers can ask for any window and any set of roles, so the number of memoized results needs a limit.
_MAX_MEMOIZED = 512


class _Owner(Protocol):
    memoized: dict[Hashable, Any]


Owner = TypeVar("Owner", bound=_Owner)
K = TypeVar("K", bound=Hashable)
P = ParamSpec("P")
T = TypeVar("T")


def memoized(derive: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """Memoize a function's results on its first argument. Callers must not modify the results."""

    @wraps(derive)
    def wrapper(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (derive, args, *kwargs.items())
        try:
            known: T = owner.memoized[key]
        except KeyError:
            known = derive(owner, *args, **kwargs)
            if len(owner.memoized) >= _MAX_MEMOIZED:
                owner.memoized = {}
            owner.memoized[key] = known
        return known

    return wrapper


@memoized
def for_each(owner: Owner, derive: Callable[[Owner, K], T]) -> Callable[[K], T]:
    """Return `derive` with a cache of its own, as an entry for each file or node would overflow the owner's."""
    return cache(partial(derive, owner))
