"""Caches a snapshot's whole history, so that exporting the same commit again does not read the log."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from coresample.enrich.history.reader import HistoryReader, hash_texts
from coresample.extract.versions import source_fingerprint
from coresample.store.cache import Cache, key_part

T = TypeVar("T")


class HistoryResultCache:
    def __init__(self, source: HistoryReader, cache: Cache) -> None:
        identity, texts = source.settings.identity, hash_texts(source.settings.texts)
        run = key_part(identity, texts)
        self._prefix = f"history/{source_fingerprint()}/{run}/" if identity else None
        self._cache = cache

    def has_any(self) -> bool:
        return self._prefix is not None and self._cache.has_any(self._prefix)

    def get(
        self, inputs: object, kind: type[T], make: Callable[[], T], is_whole: Callable[[], bool] = lambda: True
    ) -> T:
        """Return the cached result for `inputs`, or call `make` and cache what it returns.

        `inputs` is everything that the result depends on besides the history. The result is cached only if `is_whole`
        returns true after `make` has run.
        """
        if self._prefix is None:
            return make()
        key = self._prefix + key_part(inputs)
        if known := self._cache.get([key]):
            return msgspec.msgpack.decode(known[key], type=kind)
        made = make()
        if is_whole():
            self._cache.put({key: msgspec.msgpack.encode(made)})
        return made
