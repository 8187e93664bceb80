"""Defines the Go language."""

from typing import TYPE_CHECKING

from coresample.extract.languages.go.gaps import GAPS
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules
from coresample.extract.languages.scoped_language import scoped_language

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout

_BUILT_INS = """
    append cap clear close complex copy delete imag len make max min new panic print println real recover
    any bool byte comparable complex(64|128) error float(32|64) u?int(8|16|32|64|ptr)? rune string
"""
_INTERFACES = {
    "Handler": "ServeHTTP", "RoundTripper": "RoundTrip", "ResponseWriter": "Header Write WriteHeader",
    "Flusher": "Flush", "Hijacker": "Hijack", "Pusher": "Push", "CloseNotifier": "CloseNotify", "FileSystem": "Open",
    "FS": "Open", "Reader": "Read", "Writer": "Write", "Closer": "Close", "Seeker": "Seek", "ReaderAt": "ReadAt",
    "ReaderFrom": "ReadFrom", "WriterTo": "WriteTo", "StringWriter": "WriteString", "ReadCloser": "Read Close",
    "WriteCloser": "Write Close", "ReadWriter": "Read Write", "ReadSeeker": "Read Seek",
    "ReadWriteCloser": "Read Write Close", "Listener": "Accept Close Addr", "Conn": "Read Write Close RemoteAddr",
    "Context": "Deadline Done Err Value", "Locker": "Lock Unlock", "Interface": "Len Less Swap", "error": "Error",
    "Stringer": "String", "Marshaler": "MarshalJSON", "Unmarshaler": "UnmarshalJSON", "TextMarshaler": "MarshalText",
    "TextUnmarshaler": "UnmarshalText",
}  # fmt: skip


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.go.dialect import Go

    return Go


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.go.layout import Modules

    return Modules


GO = scoped_language(
    "go",
    ".go",
    ScopedGrammar("tree-sitter-go", ("go/captures.scm",), gaps=GAPS),
    _load_dialect,
    Rules(
        _load_layout,
        OneOf(_BUILT_INS),
        implicit_self=False,
        outer_namespaces=False,
        closed=True,
        imports_whole_packages=True,
        classes_before_interfaces=False,
        implements_by_methods=True,
        outside_interfaces=tuple(_INTERFACES.items()),
        first_name_takes_value=True,
    ),
    tests=r"_test\.go$|(^|/)testdata/",
    manifests=("/go.mod",),
)
