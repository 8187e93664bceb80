"""Expected values follow CommonMark, GitHub's slug rule, and each generator's manual."""

import pytest

from coresample.enrich.documents.link_resolver import LinkResolver
from coresample.enrich.documents.sites import find_sites
from coresample.extract.markdown.facts import is_markdown
from coresample.extract.markdown.parsing import read_document


def outcome(files, source, text, unread=()):
    """The fault of the last link in `text`, or else the file that it leads to."""
    files = {**files, source: text}
    documents = {path: read_document(content) for path, content in files.items() if is_markdown(path)}
    resolver = LinkResolver(files, unread, documents, find_sites(files, files.get), files.get)
    path, fault = resolver.resolve(source, documents[source].links[-1])
    return fault or path


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ('[a](a.md "title") ![b](<b c.png>)', [("a.md", 1), ("b c.png", 1)]),
        ("[a][x]\n[x][]\n[x]\n\n[x]: a.md", [("a.md", 1), ("a.md", 2), ("a.md", 3)]),
        ("[![b](b.png)](a.md)", [("a.md", 1), ("b.png", 1)]),
        ("[[a]] [[b#c|label]] ![[d.png|100]]", [("a", 1), ("b#c", 1), ("d.png", 1)]),
        ('<p>\n<a href="a.md">\n<img\n src="b.png"></a></p>', [("a.md", 2), ("b.png", 4)]),
        ("one\n`two\nthree` [a](a.md)\nfour [[b]]", [("a.md", 3), ("b", 4)]),
        ("| h |\n|---|\n| [a](a.md) |\n| [[b\\|label]] |", [("a.md", 3), ("b", 4)]),
        ("- one\n  - two\n    [a](a.md)\n\n> x\n> [b](b.md)", [("a.md", 3), ("b.md", 6)]),
        ("\ufeff---\r\ntitle: T\r\n---\r\n\r\n[a](a.md)\r\n", [("a.md", 5)]),
        ("!!! note\n\n    [a](a.md)", [("a.md", 3)]),
        ("x[^1][^2]\n\n[^1]: Ibid.\n[^2]: [a](a.md)", [("a.md", 4)]),
        ("[[1]] [[2]](b.md)\n\n[1]: a.md", [("a.md", 1), ("b.md", 1)]),
        ("$5 for [a](a.md), or $6", [("a.md", 1)]),
        ("%%\n[[a]]\n\n[[b]]\n\n%%\n\n[[c]] %% [[d]] %%", [("c", 8)]),
        (f"![a](data:image/png;base64,{'A' * 30_000}) [b](b.md)", [("data:image/png;base64,", 1), ("b.md", 1)]),
        ("`[a](a.md)` ``[[b]]``\n\n```\n[c](c.md)\n```\n\n~~~\n[[d]]\n~~~\n\n    [e](e.md)", []),
        ('<!-- [a](a.md) <a href="b.md"> -->\n\n\\[c](c.md) $f[i](x)$ $$g[j](y)$$ [undefined]', []),
        ('<!-- ALL-CONTRIBUTORS-LIST:START -->\n<td><a href="#ideas-someone">x</a></td>', []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_links_and_their_lines(text, links):
    assert [(link.target, link.line) for link in read_document(text).links] == links


PLAIN = dict.fromkeys(["README.md", "docs/a b.md", "docs/é.md", "docs/x/README.md", "docs/y/index.md", "src/m.py"], "")


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("a%20b.md", "docs/a b.md"),
        ("./%C3%A9.md", "docs/é.md"),
        ("/docs/a%20b.md", "docs/a b.md"),
        ("../README.md?plain=1#L3", "README.md"),
        ("../src/m.py#L10-L20", "src/m.py"),
        ("x", "docs/x/README.md"),
        ("y/", "docs/y/index.md"),
        ("..", "README.md"),
        ("../src", None),
        ("https://example.com/gone.md", None),
        ("//example.com/gone.md", None),
        ("mailto:a@example.com", None),
        ("#", "docs/from.md"),
        ("gone.md", "missing_file"),
        ("/src/gone.py#L1", "missing_file"),
        ("../readme.md", "missing_file"),
        ("../README.md#gone", "missing_heading"),
        ("../../../issues", "not_checked"),
        ("/owner/name/blob/main/a.md", "not_checked"),
        ("{{url}}/a.md", "not_checked"),
        ("../submodule/a.md", "not_checked"),
    ],
)
def test_paths_resolve_as_on_github(target, expected):
    assert outcome(PLAIN, "docs/from.md", f"[x]({target})", unread=["submodule"]) == expected


@pytest.mark.parametrize(
    ("headings", "right", "wrong"),
    [
        ("# The `__x__` method", "the-__x__-method", "the-x-method"),
        ("# The __x__ method", "the-x-method", "the-__x__-method"),
        ("# A & B, v1.2?", "a--b-v12", "a-b-v12"),
        ("# A\n# A\n# A", "a-2", "a-3"),
        ("# A\n# A\n# A 1", "a-1-1", "a-2"),
        ("# 🚀 Start", "-start", "🚀-start"),
        ("# Привет, мир", "привет-мир", "privet-mir"),
        ("# 中文 标题", "%E4%B8%AD%E6%96%87-标题", "中文"),
        ("# हिन्दी", "हिन्दी", "हनद"),
        ("[Linked](b.md) *text*\n---", "linked-text", "linkedbmd-text"),
        ("# `{#if x}` blocks", "if-x-blocks", "blocks"),
        ('<h2 align="center">In <b>HTML</b></h2>', "in-html", "center"),
        ('<a name="old"></a>\n\n```\n# Code\n```', "old", "code"),
    ],
)
def test_headings_get_githubs_slugs(headings, right, wrong):
    assert outcome({"a.md": headings}, "b.md", f"[x](a.md#{right})") == "a.md"
    assert outcome({"a.md": headings}, "b.md", f"[x](a.md#{wrong})") == "missing_heading"


NOTES = {
    **dict.fromkeys(["n/my-todo.md", "n/v1.2 notes.md", "a/same.md", "b/same.md", "files/p.png"], ""),
    "n/todo.md": "---\naliases: [Chores]\n---\n# Today: soon\n## Later\n![[p.png]]^picture",
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[todo]]", "n/todo.md"),
        ("[[N/TODO.md|label]]", "n/todo.md"),
        ("[[v1.2 notes]]", "n/v1.2 notes.md"),
        ("[[chores]]", "n/todo.md"),
        ("[[todo#Today soon#Later]]", "n/todo.md"),
        ("[[todo#^picture]]", "n/todo.md"),
        ("[[a/same]]", "a/same.md"),
        ("![x](p.png)", "files/p.png"),
        ("[[same]]", "ambiguous"),
        ("[[odo]]", "missing_file"),
        ("[[todo#Never]]", "missing_heading"),
        ("[[{{date}}]]", "not_checked"),
    ],
)
def test_links_in_a_vault(text, expected):
    assert outcome({**NOTES, ".obsidian/app.json": ""}, "from.md", text) == expected


@pytest.mark.parametrize(
    ("files", "text", "expected"),
    [
        (NOTES, "[[gone]]", "missing_file"),
        (NOTES, "![x](p.png)", "not_checked"),
        (NOTES, "[[other]]\n\n[other]: n/todo.md", "n/todo.md"),
        ({"topic/index.md": ""}, "[[topic]]", "topic/index.md"),
        ({}, "[[nodiscard]]", "not_checked"),
        ({"a.md": ""}, "[[a]] [[b]] [[c]] [[d]] [[e]]", "not_checked"),
    ],
)
def test_double_brackets_outside_a_vault(files, text, expected):
    assert outcome(files, "from.md", text) == expected


PAGES = {
    ".gitignore": "docs/api/\n!\n",
    "docs/guide/index.md": "",
    "docs/guide/setup.md": "# Set up {#custom-id}\n## build.target\n## Twice\n## Twice\n::: tip\n:::",
    "docs/guide/02-named.md": "---\nslug: /elsewhere\n---",
    "docs/reference.md": "::: print",
    "docs/public/logo.png": "",
    "static/img/logo.png": "",
}
VITEPRESS = {"docs/.vitepress/config.ts": ""}
MKDOCS = {"mkdocs.yml": ""}
DOCUSAURUS = {"docusaurus.config.js": ""}
SETUP = "docs/guide/setup.md"


@pytest.mark.parametrize(
    ("config", "target", "expected"),
    [
        (VITEPRESS, "/guide/setup", SETUP),
        (VITEPRESS, "./setup.html#custom-id", SETUP),
        (VITEPRESS, "setup#build-target", SETUP),
        (VITEPRESS, "/guide/", "docs/guide/index.md"),
        (VITEPRESS, "/logo.png", "docs/public/logo.png"),
        (VITEPRESS, "/guide/gone", "missing_file"),
        (VITEPRESS, "setup#gone", "missing_heading"),
        (VITEPRESS, "/api/thing.md", "not_checked"),
        ({"docs/.vitepress/config/index.ts": "", "docs/.vitepress/config/a.ts": "rewrites: {}"}, "/x", "not_checked"),
        (MKDOCS, "setup.md#twice_1", SETUP),
        (MKDOCS, "../setup/#custom-id", SETUP),
        (MKDOCS, "/guide/setup.html", SETUP),
        (MKDOCS, "gone.md", "missing_file"),
        (MKDOCS, "../reference.md#print", "not_checked"),
        (MKDOCS, "../javadoc/Thing.html", "not_checked"),
        (MKDOCS, "/gone/", "not_checked"),
        (DOCUSAURUS, "/docs/guide/setup#custom-id", SETUP),
        (DOCUSAURUS, "guide/setup.md", SETUP),
        (DOCUSAURUS, "/docs/guide/named", "docs/guide/02-named.md"),
        (DOCUSAURUS, "/elsewhere", "docs/guide/02-named.md"),
        (DOCUSAURUS, "/img/logo.png", "static/img/logo.png"),
        (DOCUSAURUS, "./gone.md", "missing_file"),
        (DOCUSAURUS, "/playground", "not_checked"),
    ],
)
def test_links_in_a_site(config, target, expected):
    assert outcome(PAGES | config, "docs/guide/from.md", f"[x]({target})") == expected


def test_ignored_pages_that_are_committed_are_checked():
    assert outcome(PAGES | VITEPRESS, "docs/api/from.md", "[x](gone.md)") == "missing_file"


def test_a_docc_catalogue_finds_its_own_pictures():
    assert outcome({"A.docc/Images/p.png": ""}, "A.docc/A.md", "![x](p.png)") == "not_checked"


@pytest.mark.parametrize("piece", ["[", "[[", "<a ", "%%", "![", "[a](", "<!--"])
def test_an_endless_line_is_named_and_the_rest_is_read(piece):
    facts = read_document(f"# T\n{piece * (1_000_000 // len(piece))}\n[a](a.md)")
    assert [(link.target, link.line) for link in facts.links] == [("a.md", 3)]
    assert facts.front.problem == (2, "this line has over 20,000 characters")
