"""Reads what a specifier says by itself: its bundler syntax, and the external package that it names."""

import re

from coresample.extract.languages.javascript.packages import split_package_name
from coresample.extract.languages.resolution import Target

_NODE_MODULE_NAMES = """
assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events fs
http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib
"""
NODE_MODULES = frozenset(_NODE_MODULE_NAMES.split())

_PACKAGE_NAME = re.compile(r"(@[\w.-]+/)?\w[\w.-]*")
_SCHEME = re.compile(r"([a-z][a-z\d+-]*):/*(?:[^/]*@(?=[^/]*\.[a-z]))?(.+)", re.DOTALL)
_URL = re.compile(r"(https?:)?//|data:|blob:", re.IGNORECASE)
_QUERY = re.compile(r"(?<=.)\?.*|(?<=\w)#[^/]*$")
_PARCEL_SCHEME = re.compile(r"^(?:url|raw|data-url|bundle-text|worklet):")


def without_bundler_syntax(specifier: str) -> str:
    """Remove webpack's loaders, Parcel's scheme, and the query or fragment."""
    if _URL.match(specifier):
        return specifier.partition("?")[0]
    return _PARCEL_SCHEME.sub("", _QUERY.sub("", specifier.rpartition("!")[2]))


def is_relative(specifier: str) -> bool:
    return specifier.partition("/")[0] in (".", "..")


def is_url(specifier: str) -> bool:
    return _URL.match(specifier) is not None


def external(specifier: str) -> Target | None:
    """Return the external package, or None for a name that no package can have, such as `@/a` or `/a`."""
    if scheme := _SCHEME.fullmatch(f"https:{specifier}" if specifier.startswith("//") else specifier):
        registry, name = scheme[1], split_package_name(scheme[2])[0]
        name = re.sub(r"(?<=.)@.*", "", name) if registry in ("npm", "jsr") else name
    else:
        name = split_package_name(specifier)[0]
        registry = "node" if name in NODE_MODULES else "npm"
        if not _PACKAGE_NAME.fullmatch(name):
            return None
    return Target(f"{registry}:{name}", "", external=True)
