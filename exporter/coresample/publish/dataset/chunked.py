"""Holds a finished dataset in memory."""

from functools import cached_property

from coresample.support.engine import make_engine
from query_core.dataset.chunks import ChunkSource
from query_core.engine import Engine


class Dataset(dict[str, bytes]):
    """Gzipped chunks by name. The page and the summary ask one engine, so that each figure is worked out once."""

    @cached_property
    def source(self) -> ChunkSource:
        return ChunkSource(dict(self).__getitem__)

    @cached_property
    def core(self) -> Engine:
        return make_engine(self.source)
