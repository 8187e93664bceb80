"""Defines the fingerprints of a file's tokens, in which copied code is looked for. They never leave the cache."""

from msgspec import Struct

WINDOW = 24
"""The number of tokens that a seed covers at least."""

# A token's kind is one byte. A punctuation mark is its own kind, and so is each keyword.
NAME, MEMBER, KEY, STRING, NUMBER = b"nmks0"
STRING_END = ord("e")
"""It follows a string of several lines, and stands on the last of them."""
OPERATORS = {
    b"==": 1,
    b"===": 2,
    b"!=": 3,
    b"!==": 4,
    b"<=": 5,
    b">=": 6,
    b"&&": 7,
    b"||": 8,
    b"=>": 14,
    b"->": 15,
    b"::": 16,
    b"..": 17,
    b"...": 18,
    b":=": 19,
}
CONTROL_WORDS = range(128, 160)
OTHER_WORDS = range(160, 256)


class Tokens(Struct, array_like=True, gc=False):
    """A stretch of code. The fields of type `bytes` are packed arrays, as Python objects would be too slow."""

    family: str
    """Code is compared only within a family of languages."""
    is_test: bool
    words: bytes
    """Four bytes for each token: its kind, and a hash of its text."""
    line_starts: bytes
    """The first token of each line that has one, in four bytes each."""
    line_numbers: bytes
    function_edges: list[int]
    """The first token and the end of each outermost function, in turn."""
    anchors: bytes
    """The tokens at which seeds start, in four bytes each."""
    seeds: bytes
    """For each anchor, an eight-byte hash of the tokens from there on, which a consistent rename leaves unchanged."""
