"""Keeps what is derived from a snapshot or a comparison for as long as that is kept."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

# Any window and any set of roles can be asked for, so what is remembered needs a bound.
_MOST_REMEMBERED = 512


class _Owner(Protocol):
    remembered: dict[Hashable, Any]


Owner = TypeVar("Owner", bound=_Owner)
P = ParamSpec("P")
T = TypeVar("T")


def remembered(derive: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """Keeps a function's results with its first argument. Callers must not change them."""

    @wraps(derive)
    def recall(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (derive, args, *kwargs.items())
        try:
            known: T = owner.remembered[key]
        except KeyError:
            known = derive(owner, *args, **kwargs)
            if len(owner.remembered) >= _MOST_REMEMBERED:
                owner.remembered = {}
            owner.remembered[key] = known
        return known

    return recall
