"""Makes an engine of the query core that reports its bugs to our log. The core itself has no way to log."""

from collections.abc import Mapping

from coresample.support.log import log_bug
from query_core.dataset.source import Source
from query_core.engine import Engine, HostHandler


def make_engine(source: Source, host: Mapping[str, HostHandler] | None = None) -> Engine:
    return Engine(source, host, on_bug=log_bug)
