"""Detects moved files by comparing their contents.

git cannot do this for a working tree, because it sees only staged moves and would run the repository's filters.
"""

from collections.abc import Mapping

from coresample.inputs.files.content import ContentReader, Location
from coresample.inputs.files.listing import Listing
from query_core.comparison.sketches import hashes_of, similar_pairs, sketch

_MIN_SIMILARITY = 0.5


def uncommitted_moves(listing: Listing, reader: ContentReader) -> dict[str, str]:
    return moves_between({path: listing.files[path] for path in listing.added}, listing.deleted, reader)


def moves_between(
    added: Mapping[str, Location], deleted: Mapping[str, Location], reader: ContentReader
) -> dict[str, str]:
    """Return the former path of each added file that is much like a deleted one."""

    def sketches(files: Mapping[str, Location]) -> dict[str, frozenset[int]]:
        texts = ((path, reader.text(location) or "") for path, location in files.items())
        return {path: hashes_of(sketch(text.encode(errors="replace").split(b"\n"))) for path, text in texts}

    if not (added and deleted):
        return {}
    pairs = similar_pairs(sketches(added), sketches(deleted))
    moves: dict[str, str] = {}
    taken = set()
    for new, old, similarity in sorted(pairs, key=lambda pair: (-pair[2], _name(pair[0]) != _name(pair[1]), pair)):
        if similarity >= _MIN_SIMILARITY and new not in moves and old not in taken:
            moves[new] = old
            taken.add(old)
    return moves


def _name(path: str) -> str:
    return path.rpartition("/")[2]
