"""What one document says by itself. It is cached by the document's content."""

from typing import Literal

from msgspec import Struct

EXTENSIONS = (".md", ".markdown", ".mdx")


def is_markdown(path: str) -> bool:
    return path.lower().endswith(EXTENSIONS)


class Link(Struct, array_like=True):
    target: str
    line: int
    style: Literal["url", "wiki", "html"]


class FrontMatter(Struct, array_like=True):
    title: str = ""
    type: str = ""
    status: str = ""
    relevance: str = ""
    summary: str = ""
    tags: list[str] = []
    aliases: list[str] = []
    routes: list[str] = []
    """The addresses that it asks a site to give it."""
    updated: int | None = None
    problem: tuple[int, str] | None = None
    """A line, and what is wrong there."""


class DocumentFacts(Struct, array_like=True):
    front: FrontMatter
    headings: list[str]
    anchors: list[str]
    """Those that it spells out, such as `{#id}`, an HTML `id` or a block's `^id`."""
    links: list[Link]
    terms: list[tuple[str, Literal["wiki", "bold", "acronym"], int]]
    is_generated_in_part: bool
    """A site includes other text in it, so it may have headings that we do not see."""
    title: str = ""
    """Its first top heading, or the heading that opens it."""
    is_unread: bool = False
    """Its text took too many steps, so nothing is known of its headings."""
