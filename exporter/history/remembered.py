"""Keeps whole results about a run's history, so that exporting one commit again reads no history at all."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from exporter.analysis.versions import extractor_fingerprint
from exporter.history.reading import HistoryReader, hashed
from exporter.store.cache import Cache, key_part

T = TypeVar("T")

_KIND = "history/"
_RESULTS_OF_A_SNAPSHOT = 2
# Those of other runs, such as on the branch that was just left.
_SPARE_SNAPSHOTS = 7


class RememberedHistory:
    def __init__(self, source: HistoryReader, cache: Cache, snapshot_count: int) -> None:
        identity, texts = source.settings.identity, hashed(source.settings.texts)
        run = key_part(identity, texts, source.repository.local_attributes)
        self._prefix = f"{_KIND}{extractor_fingerprint()}/{run}/" if identity else None
        self._cache = cache
        self._kept = _RESULTS_OF_A_SNAPSHOT * (snapshot_count + _SPARE_SNAPSHOTS)

    def has_any(self) -> bool:
        return self._prefix is not None and self._cache.has_any(self._prefix)

    def get(
        self, inputs: object, kind: type[T], make: Callable[[], T], is_whole: Callable[[], bool] = lambda: True
    ) -> T:
        """`inputs` are what the result depends on besides the run's history. `is_whole` is asked after `make`."""
        if self._prefix is None:
            return make()
        key = self._prefix + key_part(inputs)
        if known := self._cache.get([key]):
            return msgspec.msgpack.decode(known[key], type=kind)
        made = make()
        if is_whole():
            self._cache.put({key: msgspec.msgpack.encode(made)})
            self._cache.keep_newest(_KIND, self._kept)
        return made
