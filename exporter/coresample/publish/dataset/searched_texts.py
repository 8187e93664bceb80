"""Remembers the long texts in which no credential was found, so that the next run need not search them again."""

import re
from hashlib import sha256
from itertools import pairwise

import msgspec

from coresample.extract.versions import source_fingerprint
from coresample.store.cache import Cache
from coresample.support.credentials.masking import masked

# A shorter text is searched about as fast as it is looked up.
_SHORTEST = 1000
_PART_SIZE = 30_000
# A column is cut only before a text of this arbitrary length, so that an edit seldom moves the later cuts.
_CUT = re.compile(r"\0[^\0]{23}\0")


class SearchedTexts:
    """The cache gets only the hashes of clean texts. One that holds a credential is searched in every run."""

    def __init__(self, cache: Cache, name: str) -> None:
        self._cache, self._key = cache, f"clean/{source_fingerprint()}/{name}"
        cached = cache.get([self._key]).get(self._key)
        self._earlier = msgspec.msgpack.decode(cached, type=set[bytes]) if cached else set()
        self._clean: set[bytes] = set()

    def masked(self, text: str) -> str:
        if len(text) < _SHORTEST:
            return masked(text)
        digest = sha256(text.encode(errors="surrogatepass")).digest()[:16]
        safe = text if digest in self._clean or digest in self._earlier else masked(text)
        if safe == text:
            self._clean.add(digest)
        return safe

    def masked_in_parts(self, column: str) -> str:
        """Mask texts that NULs separate. After an edit, only the part around it is searched."""
        cuts = [0]
        while found := _CUT.search(column, cuts[-1] + _PART_SIZE):
            cuts.append(found.start())
        return "".join(self.masked(column[start:end]) for start, end in pairwise([*cuts, len(column)]))

    def save(self) -> None:
        if not self._clean <= self._earlier:
            self._cache.put({self._key: msgspec.msgpack.encode(sorted(self._clean))})
