"""Keeps the binder's result for as long as the names, the paths and the manifests that it read stay the same."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct

from coresample.extract.languages.resolution import Project
from coresample.extract.versions import source_fingerprint
from coresample.resolve.declarations.binder import BoundFile, bind
from coresample.store.cache import Cache, key_part


class _Binding(Struct, array_like=True):
    files: dict[str, BoundFile]
    consulted: dict[str, bytes]
    """The hash of each manifest, in the order in which they were read."""
    warnings: set[str]


def bind_with_cache(cache: Cache, project: Project) -> dict[str, BoundFile]:
    named = [(path, each.names, each.script, each.test_lines) for path, each in project.facts.items() if each.names]
    if not named:
        return {}
    try:
        key = f"bound/{source_fingerprint()}/{key_part(sorted(named), sorted(project.paths))}"
    except UnicodeEncodeError:  # A path is not UTF-8.
        return bind(project)
    binding = _still_valid(cache.get([key]).get(key), project)
    if binding is None:
        binding = _bound(project)
        with suppress(UnicodeEncodeError):  # A manifest may spell half of a surrogate pair.
            cache.put({key: msgspec.msgpack.encode(binding)})
    project.warnings.update(binding.warnings)
    return binding.files


def _bound(project: Project) -> _Binding:
    binding = _Binding({}, {}, set())

    def read_text(path: str) -> str | None:
        text = project.read_text(path)
        if path not in binding.consulted:
            binding.consulted[path] = _digest(text)
        return text

    binding.files = bind(replace(project, read_text=read_text, warnings=binding.warnings))
    return binding


def _still_valid(cached: bytes | None, project: Project) -> _Binding | None:
    """Reading a manifest makes it an input of the snapshot, so this stops at the first one that has changed."""
    binding = msgspec.msgpack.decode(cached, type=_Binding, dec_hook=_as_counter) if cached else None
    if binding and all(_digest(project.read_text(path)) == digest for path, digest in binding.consulted.items()):
        return binding
    return None


def _digest(text: str | None) -> bytes:
    return b"" if text is None else sha256(text.encode(errors="surrogatepass")).digest()


def _as_counter(_: type, counts: Any) -> Counter[Any]:
    return Counter(counts)
