"""Defines the facts of one Markdown document. They are cached by the document's content."""

from typing import Literal

from msgspec import Struct

EXTENSIONS = (".md", ".markdown", ".mdx")

LinkStyle = Literal["url", "wiki", "html", "doc", "ref", "toctree", "toctree_glob", "include", "book_include", "hint"]
"""How a link is written. A `hint` is text that may name a page: it is a link if it does, and is never broken."""


def is_markdown(path: str) -> bool:
    return path.lower().endswith(EXTENSIONS)


class Link(Struct, array_like=True):
    target: str
    line: int
    style: LinkStyle


class FrontMatter(Struct, array_like=True):
    title: str = ""
    type: str = ""
    status: str = ""
    relevance: str = ""
    summary: str = ""
    tags: list[str] = []
    aliases: list[str] = []
    routes: list[str] = []
    """The addresses that the document asks a site generator to give it."""
    updated: int | None = None
    problem: tuple[int, str] | None = None
    """The line and the description of a problem that was found while reading the document."""
    id: str = ""
    is_unlisted: bool = False
    """Whether the document asks to stay out of its site's navigation."""


class DocumentFacts(Struct, array_like=True):
    front: FrontMatter
    headings: list[str]
    anchors: list[str]
    """The explicit anchors, such as `{#id}`, an HTML `id` or a block's `^id`."""
    links: list[Link]
    terms: list[tuple[str, Literal["wiki", "bold", "acronym"], int]]
    is_generated_in_part: bool
    """Whether a site generator includes other text in the document, so that it may have headings that we do not see."""
    title: str = ""
    """The first top-level heading, or the heading that opens the document."""
    is_unread: bool = False
    """Whether parsing took too many steps, so that nothing is known about the headings."""
