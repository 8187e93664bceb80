"""Scripts without an extension go by their `#!` line."""

import pytest

from coresample.extract.languages import language_of_content
from coresample.extract.languages.shebang import script_language


@pytest.mark.parametrize(
    ("line", "language"),
    [
        ("#!/usr/bin/python", "python"),
        ("#! /usr/bin/env python3.12 -u", "python"),
        ("\ufeff#!/usr/bin/env python3.13t\r", "python"),
        ("#!/usr/bin/env -S uv run --script", "python"),
        ("#!/usr/bin/env -S PYTHONPATH=/opt/node poetry run python", "python"),
        ("#!/usr/bin/env -Snode --no-warnings", "javascript"),
        ("#!/opt/python/bin/node", "javascript"),
        ("#!/usr/bin/env -S deno run --allow-read", "typescript"),
        ("#!/usr/bin/env bun", "typescript"),
        ("#!/usr/bin/env -S npx tsx@4", "typescript"),
        ("#!/usr/bin/env ruby", "ruby"),
        ("#!/usr/bin/php8.2", "php"),
        ("#!/bin/bash -e", "shell"),
        ("#!/usr/bin/env -S uv run bash", "shell"),
        ("#!/usr/bin/make -f", ""),
        ("#![allow(python)]", ""),
        ("# python", ""),
        ("#!", ""),
    ],
)
def test_the_first_line_names_the_language(line, language):
    assert script_language("bin/tool", f"{line}\nruby\n".encode()) == language


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("a.b/tool", "ruby"),
        (".hook", "ruby"),
        ("tool-1.2", "ruby"),
        ("a.cgi", "ruby"),
        ("a.py", "python"),
        ("a.j2", None),
    ],
)
def test_an_extension_comes_before_the_first_line(path, name):
    language = language_of_content(path, b"#!/usr/bin/env ruby\n")
    assert (language and language.name) == name


@pytest.mark.parametrize(
    ("interpreter", "code"),
    [
        ("python", "def f(): pass"),
        ("node", "function f() {}"),
        ("deno", "function f(a: number) {}"),
        ("ruby", "def f; end"),
        ("php", "<?php function f() {}"),
        ("swift", "func f() {}"),
        ("kotlin", "fun f() {}"),
        ("rust-script", "fn f() {}"),
    ],
)
def test_each_grammar_accepts_the_line(interpreter, code):
    text = f"#!/usr/bin/env {interpreter}\n{code}\n"
    facts = language_of_content("tool", text.encode()).extract(text)
    assert (facts.syntax_error_line, [(each.name, each.start_line) for each in facts.symbols]) == (None, [("f", 2)])
