"""Reads the ways in which bundlers and platforms name a file, other than an import of one literal specifier.

The text is searched first, so that a file without any of them costs only that search.
"""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from coresample.extract.languages.facts.named_files import NamedFiles, Naming
from coresample.extract.languages.javascript.expressions import key_text, string_value, unwrapped
from coresample.extract.languages.syntax import ParsedFile, first_line, first_part, last_line, parts

ASSET_QUERY = re.compile(r"[?&](?:worker|sharedworker|url|raw)(?:&|=|$)")
"""A specifier with such a query gives a file's address or text, and does not run it."""

_SIGNS = (b"URL", b"Worker", b"importScripts", b"addModule", b"meta.", b"require.")
_REFERENCE = re.compile(r"""///\s*<reference\s+path\s*=\s*["']([^"']+)["']""")
_IN_DOC_COMMENT = re.compile(
    r"""@import\s[^@"']{0,1000}?\bfrom\s*["']([^"'\n]+)["']|\bimport\(\s*["']([^"'\n]+)["']\s*\)"""
)
_DOC_TAG = re.compile(r"(?<![\w/\"'{])@(\w+)(\s*\{)?")
_WORKERS = ("Worker", "SharedWorker")
_UNBUILT = (".ts", ".tsx", ".mts")
_CONTEXT_MODES_THAT_LOAD = (None, "sync", "eager")
_MOST_OPERANDS = 20
_LONGEST_CALLEE = 300


def read_named_files(file: ParsedFile) -> list[NamedFiles]:
    found = list(_in_comments(file))
    for call in file.captures["import_call"]:
        found += _computed(file, call, next(iter(_arguments(call)), None))
    for call, callee in _signalled_calls(file).items():
        for pattern, read in _READERS:
            if pattern.fullmatch(callee) and (arguments := _arguments(call)):
                found += read(file, call, arguments)
    return sorted(found, key=lambda named: (named.start_line, named.written))


def _signalled_calls(file: ParsedFile) -> dict[Node, str]:
    """Return the calls whose callee holds one of the signs, each with that callee's text."""
    calls = {}
    for sign in filter(file.source.__contains__, _SIGNS):
        for match in re.finditer(re.escape(sign) + rb"[\w?.\s]{0,40}[(<]", file.source):
            node = file.root.descendant_for_byte_range(match.start(), match.end())
            if node is None or node.type not in ("call_expression", "new_expression"):
                continue
            callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
            if callee is not None and callee.end_byte - callee.start_byte < _LONGEST_CALLEE:
                calls[node] = re.sub(r"[\s?!]+", "", file.text(callee).removeprefix("await "))
    return calls


def _arguments(call: Node) -> list[Node]:
    written = call.child_by_field_name("arguments")
    return [unwrapped(each) or each for each in parts(written)] if written and written.type == "arguments" else []


def _named(naming: Naming, written: list[str], node: Node) -> NamedFiles:
    return NamedFiles(naming, written, first_line(node), last_line(node))


def _literal(file: ParsedFile, naming: Naming, call: Node, argument: Node) -> Iterator[NamedFiles]:
    if text := string_value(file, argument):
        yield _named(naming, [text], call)


def _computed(file: ParsedFile, call: Node, argument: Node | None) -> Iterator[NamedFiles]:
    """Read a name such as `./locales/${code}.json` as a glob. Which of its files is loaded, and when, is not known."""
    pieces = _pieces(file, argument)
    pattern = re.sub(r"\*+", "*", "".join("*" if each is None else _escaped(each) for each in pieces))
    pattern, _, _ = pattern.partition("[?]")
    start, star, _ = pattern.partition("*")
    if None in pieces and star and "/" in start and pattern.strip("./*"):
        has_extension = "." in pattern.rpartition("/")[2]
        yield _named("glob", [pattern if has_extension else f"{pattern}{{,.*,/index.*}}"], call)


def _escaped(text: str) -> str:
    return re.sub(r"[*?\[(]", r"[\g<0>]", text)


def _pieces(file: ParsedFile, node: Node | None) -> list[str | None]:
    """Return the literal parts of a template or a concatenation, with None for each computed part."""
    operands: list[Node | None] = []
    while node is not None and node.type == "binary_expression" and file.field_text(node, "operator") == "+":
        if len(operands) > _MOST_OPERANDS:
            return []
        operands.append(node.child_by_field_name("right"))
        node = node.child_by_field_name("left")
    pieces: list[str | None] = []
    for operand in (node, *reversed(operands)):
        if operand is not None and operand.type == "template_string":
            pieces += [None if each.type == "template_substitution" else file.text(each) for each in parts(operand)]
        else:
            pieces.append(string_value(file, operand))
    return pieces


def _url(file: ParsedFile, call: Node, arguments: list[Node]) -> Iterator[NamedFiles]:
    if len(arguments) != 2 or file.text(arguments[1]) != "import.meta.url":
        return
    yield from _computed(file, call, arguments[0])
    for named in _literal(file, "url", call, arguments[0]):
        outer = call.parent and call.parent.parent
        is_worker = outer is not None and file.field_text(outer, "constructor") in _WORKERS
        named.required = is_worker and named.written[0].endswith(_UNBUILT)
        yield named


def _resolved(file: ParsedFile, call: Node, arguments: list[Node]) -> Iterator[NamedFiles]:
    """With a second argument, the name is resolved from somewhere else."""
    return _literal(file, "module", call, arguments[0]) if len(arguments) == 1 else iter(())


def _script(file: ParsedFile, call: Node, arguments: list[Node]) -> Iterator[NamedFiles]:
    return _literal(file, "page_url", call, arguments[0])


def _import_scripts(file: ParsedFile, call: Node, arguments: list[Node]) -> Iterator[NamedFiles]:
    for argument in arguments:
        for named in _literal(file, "page_url", call, argument):
            named.deferred = file.functions.holds(call)
            yield named


def _options(file: ParsedFile, arguments: list[Node]) -> dict[str, Node | None]:
    pairs = (each for each in parts(arguments[1]) if each.type == "pair") if arguments[1:] else ()
    return {key_text(file, pair.child_by_field_name("key")): pair.child_by_field_name("value") for pair in pairs}


def _glob(file: ParsedFile, call: Node, arguments: list[Node]) -> Iterator[NamedFiles]:
    """Vite turns an eager glob into import statements, wherever it stands."""
    listed = [
        string_value(file, each) for each in (parts(arguments[0]) if arguments[0].type == "array" else arguments[:1])
    ]
    options = _options(file, arguments)
    patterns = list(filter(None, listed)) if all(listed) else []
    if base := string_value(file, options.get("base")):
        patterns = [
            re.sub(r"^(!?)(?=\.\.?/)", lambda start: f"{start[1]}{base.rstrip('/')}/", each) for each in patterns
        ]
    named = _named("glob", patterns, call)
    is_eager = file.text(options.get("eager")) == "true" or "Eager" in file.field_text(call, "function")
    query = " ".join(file.text(options.get(key)) for key in ("query", "as"))
    named.deferred = not is_eager or any(ASSET_QUERY.search(f"?{word}") for word in re.findall(r"\w+", query))
    yield named


def _require_context(file: ParsedFile, call: Node, arguments: list[Node]) -> Iterator[NamedFiles]:
    options = dict(zip(("recursive", "regExp", "mode"), arguments[1:], strict=False))
    yield _context(file, call, arguments[0], options.get)


def _webpack_context(file: ParsedFile, call: Node, arguments: list[Node]) -> Iterator[NamedFiles]:
    yield _context(file, call, arguments[0], _options(file, arguments).get)


def _context(file: ParsedFile, call: Node, folder: Node, option: Callable[[str], Node | None]) -> NamedFiles:
    written, expression = string_value(file, folder), option("regExp")
    if not written or (expression is not None and expression.type != "regex"):
        return _named("glob", [], call)
    below = "*" if file.text(option("recursive")) == "false" else "**/*"
    named = _named("glob", [f"{_escaped(written.rstrip('/'))}/{below}"], call)
    named.deferred = file.functions.holds(call) or string_value(file, option("mode")) not in _CONTEXT_MODES_THAT_LOAD
    if expression is not None:
        named.filter = "(?i)" * ("i" in file.field_text(expression, "flags")) + file.text(first_part(expression))
    return named


def _in_comments(file: ParsedFile) -> Iterator[NamedFiles]:
    source = file.source
    for comment in file.captures["comment"]:
        start, end = comment.byte_range
        if source.startswith(b"///", start) and (reference := _REFERENCE.match(file.text(comment))):
            yield NamedFiles("path", [reference[1]], first_line(comment), first_line(comment), True, False)
        elif source.startswith(b"/**", start) and source.find(b"import", start, end) > 0:
            yield from _in_doc_comment(file.text(comment), first_line(comment))


def _in_doc_comment(text: str, line: int) -> Iterator[NamedFiles]:
    """Read `@import` tags, and `import()` in a tag's type. One in prose or in an `@example` is no import."""
    tags, counted = list(_DOC_TAG.finditer(text)), 0
    for tag, end in zip(tags, [*(each.start() for each in tags[1:]), len(text)], strict=False):
        if tag[1] != "import" and (tag[1] == "example" or not tag[2]):
            continue
        for match in _IN_DOC_COMMENT.finditer(
            text, tag.start(), end if tag[1] == "import" else _type_end(text, tag, end)
        ):
            line += text.count("\n", counted, match.start())
            counted = match.start()
            yield NamedFiles("module", [match[1] or match[2]], line, line + match[0].count("\n"), True, False)


def _type_end(text: str, tag: re.Match[str], end: int) -> int:
    depth = 1
    for brace in re.finditer(r"[{}]", text[tag.end() : end]):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return tag.end() + brace.end()
    return end


_READERS = [
    (re.compile(callee), read)
    for callee, read in (
        (r"(?:\w+\.)?URL", _url),
        (r"(?:\w+\.)?(?:Shared)?Worker|.*serviceWorker\.register|.*[wW]orklet\.addModule", _script),
        (r"(?:self\.|globalThis\.)?importScripts", _import_scripts),
        (r"require\.resolve(?:Weak)?|import\.meta\.resolve", _resolved),
        (r"import\.meta\.glob(?:Eager(?:Default)?)?", _glob),
        (r"require\.context", _require_context),
        (r"import\.meta\.webpackContext", _webpack_context),
    )
]
