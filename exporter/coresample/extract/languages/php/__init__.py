"""Defines the PHP language."""

from typing import TYPE_CHECKING

from coresample.extract.languages.php.gaps import GAPS
from coresample.extract.languages.scoped.grammar import ScopedGrammar
from coresample.extract.languages.scoped.rules import OneOf, Rules
from coresample.extract.languages.scoped_language import scoped_language

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.dialect import Dialect
    from coresample.extract.languages.scoped.layout import Layout

# These are in lower case, because all PHP names are looked up that way.
_BUILT_INS = r"""
    (array|str|preg|is|mb|json|curl|stream|file|ctype|ob|hash|random|filter|iterator|spl|ini|func|date|openssl|pcntl)_\w+
    str(len|i?r?pos|r?i?pos|tolower|toupper|n?(case)?cmp|i?str|rev|tr|c?spn|totime|tok|val|ip_tags|ipslashes)
    substr(_\w+)? [lr]?trim (im|ex)plode join v?[sf]?printf print_r var_(dump|export) count in_array range compact
    extract list isset unset empty exit die define defined constant assert min max abs ceil floor round pow sqrt intdiv
    (mt_)?rand (int|float|bool)val gettype get_\w+ getenv putenv (class|function|method|property|interface)_exists
    call_user_func\w* u?[ak]?r?sort key current next reset end (uc|lc)first ucwords ord chr (un)?pack (un)?serialize md5
    sha1 crc32 hash base64_(en|de)code (raw)?url(en|de)code http_build_query parse_(url|str) html\w+ bin2hex uniqid
    number_format f(open|close|read|write|gets|eof|seek|tell|lock|stat|flush) file(size|mtime)? rewind unlink (mk|rm)dir
    glob tempnam (dir|base)name realpath pathinfo (micro|hr|mk)?time (gm)?date u?sleep trigger_error
    (set|restore)_error_handler error_\w+ extension_loaded version_compare header sys_get_temp_dir inet_\w+
    (runtime|logic|invalidargument|outof\w+|unexpectedvalue|bad\w+call|domain|length|range|overflow|error|json)?exception
    (type|value)?error throwable closure generator stdclass datetime\w* dateinterval array(iterator|object|access)
    iterator(aggregate)? countable traversable stringable jsonserializable reflection\w+ spl\w+ pdo\w* dom\w+ weak\w+
"""


def _load_dialect() -> "type[Dialect]":
    from coresample.extract.languages.php.dialect import Php

    return Php


def _load_layout() -> "type[Layout]":
    from coresample.extract.languages.php.composer import Composer

    return Composer


PHP = scoped_language(
    "php",
    ".php",
    ScopedGrammar("tree-sitter-php", ("php/captures.scm",), "language_php", gaps=GAPS),
    _load_dialect,
    Rules(
        _load_layout,
        OneOf(_BUILT_INS),
        implicit_self=False,
        outer_namespaces=False,
        inherits_constructors=True,
        mixins_are_copied=True,
    ),
    tests=r"Test(Case)?\.php$",
    manifests=("/composer.json",),
)
