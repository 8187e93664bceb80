"""Tells code and documents, which a default export fills in, from data and the other files that it leaves out."""

import re
from typing import Literal

ContentKind = Literal["code", "document", "supporting", "fixture", "translation", "generated", "data"]
"""A `supporting` file is a config, a build file, or prose other than Markdown. It is filled in only if it changed."""

# These lists name what is filled in, so that a file of an unknown kind, which may hold anything, is left out.
_OTHER_PROGRAM = re.compile(
    r"\.(sh|bash|zsh|fish|ps1|bat|pl|pm|lua|r|jl|dart|scala|groovy|clj[cs]?|exs?|erl|hs|mli?|fs|elm|zig|nim|mm?|rake"
    r"|pyx|sol|vue|svelte|astro|proto|graphql)$"
)
_PRESENTATION = re.compile(r"\.(css|scss|sass|less|html?|erb|haml|slim|hbs|ejs|pug|twig|jinja2?|j2|cshtml|razor)$")
_MARKDOWN = re.compile(r"\.(md|mdx|markdown)$")
_SUPPORTING = re.compile(
    r"\.(rst|adoc|toml|ya?ml|ini|cfg|gradle|cmake|mk|tf|csproj|gemspec)$"
    r"|(^|/)(makefile|dockerfile|gemfile|cmakelists\.txt|go\.mod|pom\.xml|(package|composer|[jt]sconfig[^/]*)\.json)$"
)
_FIXTURE = re.compile(r"(^|/)(_*fixtures_*|test[_-]?data|__snapshots__)/|\.fixtures?\.[^/]*$")
_TRANSLATION = re.compile(r"(^|/)(_?locales?|i18n|l10n|translations?)/([^/]+/)*[a-z]{2}([_-][a-z]{2,4}){0,2}[./]")


def content_kind(file_id: str, role: str, language: str) -> ContentKind:
    path = file_id.lower()
    if _TRANSLATION.search(path):
        return "translation"
    if role == "generated":
        return "generated"
    if role == "fixture" or _FIXTURE.search(path):
        return "fixture"
    if language or role == "entry" or _OTHER_PROGRAM.search(path):
        return "code"
    if role == "test":
        return "fixture"
    if _PRESENTATION.search(path):
        return "code"
    return "document" if _MARKDOWN.search(path) else "supporting" if _SUPPORTING.search(path) else "data"
