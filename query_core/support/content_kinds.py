"""Tells code and documents, which a default export fills in, from data and the other files that it leaves out."""

import re
from typing import Literal

from query_core.support.unparsed_languages import TEMPLATES, language_by_name

ContentKind = Literal["code", "document", "supporting", "fixture", "translation", "generated", "data"]
"""A `supporting` file is a config, a build file, or prose other than Markdown. It is filled in only if it changed."""

# These lists name what is filled in, so that a file of an unknown kind, which may hold anything, is left out.
_SCHEMA = re.compile(r"\.(proto|graphql)$")
_PRESENTATION = re.compile(r"\.(css|scss|sass|less|html?)$")
# By its name alone, such a file may as well be data, prose or a config.
_NOT_SURELY_CODE = ("", "SQL", "Jupyter", "MDX", "Terraform", "Nix", "Text templates")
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
    other = "" if language else language_by_name(path)
    is_code = other not in _NOT_SURELY_CODE
    if language or role == "entry" or (is_code and other not in TEMPLATES) or _SCHEMA.search(path):
        return "code"
    if role == "test":
        return "fixture"
    if is_code or _PRESENTATION.search(path):
        return "code"
    return "document" if _MARKDOWN.search(path) else "supporting" if _SUPPORTING.search(path) else "data"
