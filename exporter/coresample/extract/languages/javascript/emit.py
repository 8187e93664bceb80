"""Reads the compiler options that decide which imports TypeScript keeps in its output."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

# These configs are installed or generated, so they are not in a repository. Each sets `verbatimModuleSyntax`.
_VERBATIM_BASES = re.compile(r"@vue/tsconfig|astro/tsconfigs/|(?:.*/)?\.(?:nuxt|svelte-kit)/")


class EmitOptions(Struct, rename="camel", frozen=True):
    """The part of `compilerOptions` that matters here."""

    verbatim_module_syntax: object = None
    imports_not_used_as_values: object = None
    preserve_value_imports: object = None
    emit_decorator_metadata: object = None
    strict_null_checks: object = None
    strict: object = None
    isolated_modules: object = None

    def given(self) -> dict[str, object]:
        return {name: value for name in EmitOptions.__struct_fields__ if (value := getattr(self, name)) is not None}


class Emit(NamedTuple):
    keeps_statements: bool
    """Whether only `import type` and `export type` are dropped. `import { type A }` then still loads its module."""
    keeps_values: bool
    """Whether an imported value is kept even if nothing uses it as one."""
    has_metadata: bool
    has_strict_nulls: bool
    is_isolated: bool
    """Whether each file is compiled alone, so that a `const enum` cannot be inlined."""


def emit_of(options: Mapping[str, object], missing_bases: Iterable[str]) -> Emit:
    """`options` are the merged `EmitOptions`, and `missing_bases` what the config extends outside the repository."""
    is_verbatim = options.get("verbatim_module_syntax", any(map(_VERBATIM_BASES.match, missing_bases))) is True
    return Emit(
        keeps_statements=is_verbatim or str(options.get("imports_not_used_as_values")).lower() in ("preserve", "error"),
        keeps_values=options.get("preserve_value_imports") is True,
        has_metadata=options.get("emit_decorator_metadata") is True,
        has_strict_nulls=options.get("strict_null_checks", options.get("strict")) is True,
        is_isolated=options.get("isolated_modules") is True,
    )
