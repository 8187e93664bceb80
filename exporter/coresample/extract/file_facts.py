"""Computes everything that follows from one file's content. The result is cached by that content."""

import re
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from coresample.extract.authorship import MINIFIABLE, is_minified, says_generated
from coresample.extract.languages import Language, decode_source, language_of, language_of_content
from coresample.extract.languages.components.pages import is_page, without_scripts
from coresample.extract.languages.embedded.language import EmbeddedLanguage
from coresample.extract.languages.facts import CodeFacts, Import, ImportedName, Symbol
from coresample.extract.languages.facts.flow import Flow
from coresample.extract.languages.revisions import revision_of
from coresample.extract.languages.shebang import may_be_script, script_language
from coresample.extract.loading import Loading, read_loading
from coresample.extract.markdown.facts import DocumentFacts, is_markdown
from coresample.extract.mentions import may_start_a_process, names_in_strings
from coresample.extract.script_names import ScriptNames, read_script_names, script_names_variant
from coresample.extract.unparsed import Unparsed, read_unparsed, read_unparsed_parts, unparsed_variant
from coresample.inputs.files.content import LARGEST_FILE, Content
from coresample.inputs.files.own_output import is_chunk_path, is_own_output
from coresample.support.decoding import is_binary
from coresample.support.notebooks import is_notebook
from coresample.support.notebooks.cell_text import code_in, other_kernel
from query_core.comparison.sketches import line_hashes, sketch
from query_core.support.names import own_name

OWN_OUTPUT = "own_output"

_HEADER_BYTES = 64_000
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\ufffd]")
# At least half of compressed data, or of code in UTF-16 without a byte order mark, is not text.
_LARGEST_SHARE_NOT_TEXT = 0.25


class FileFacts(Struct, array_like=True):
    content_hash: bytes
    skipped: str = ""
    """The reason why the file is not analysed, or empty if it is."""
    loc: int | None = None
    has_shebang: bool = False
    says_generated: bool = False
    code: CodeFacts | None = None
    parent_steps: list[int] = []
    sketches: list[bytes] = []
    document: DocumentFacts | None = None
    solver_input: bytes = b""
    """The encoded facts that call resolution needs. They replace `code.flow`, and only the solver decodes them."""
    site_lines: list[int] = []
    """The line of each call site.

    They are kept out of `solver_input`, so that moving lines does not invalidate a cached solution.
    """
    error_hashes: list[int] = []
    """A hash of each of `code.syntax_error_lines`, by which an error is recognised after an edit elsewhere."""
    line_hashes: list[int] = []
    """The hashes of all lines, for a file with a syntax error. They tell which code the error may have hidden."""
    mentions: str = ""
    """The names in a code file's strings. Spaces separate them."""
    starts_processes: bool = False
    loading: Loading | None = None
    script: str = ""
    """The language that the `#!` line names, in a file whose name gives none. It may be one that we do not parse."""
    unparsed: Unparsed | None = None
    script_names: ScriptNames | None = None
    test_loc: int = 0
    """How many of the lines in `loc` only tests compile."""
    kernel: str = ""
    """The language of a notebook that has code and none in Python."""

    @property
    def symbols(self) -> list[Symbol]:
        return self.code.symbols if self.code else []


def facts_variant(path: str) -> str:
    """Return the part of the cache key that stands for everything in a file's name that its facts depend on."""
    if is_chunk_path(path):
        return "chunk"
    if may_be_script(path):
        return "script"
    language = language_of(path)
    other = "markdown" if is_markdown(path) else "text"
    minifiable = "+minifiable" if path.lower().endswith(MINIFIABLE) else ""
    return f"{language.key if language else other}.{unparsed_variant(path)}.{script_names_variant(path)}{minifiable}"


def is_own_output_at(path: str, start: bytes) -> bool:
    """Return whether a file is one that coresample wrote.

    A code file that merely starts like one is still code, so that it cannot slip past a check.
    """
    return is_own_output(start) and (is_chunk_path(path) or not language_of(path))


def facts_of(path: str, content: Content) -> FileFacts:
    facts = _read_facts(path, content)
    facts.script = "" if facts.skipped and is_page(path) else script_language(path, content.data)
    return facts


def _read_facts(path: str, content: Content) -> FileFacts:
    if is_own_output_at(path, content.data):
        return FileFacts(content.sha256, OWN_OUTPUT)
    if is_binary(content.data) and not _is_code_with_stray_nul(path, content.data):
        return FileFacts(content.sha256, "binary")
    if content.too_large:
        header = decode_source(path, content.data[:_HEADER_BYTES])
        return FileFacts(content.sha256, "too_large", says_generated=says_generated(path, header))
    text = decode_source(path, content.data)
    if is_notebook(path) and len(text) - text.count("\n") > LARGEST_FILE:
        return FileFacts(content.sha256, "too_large")
    written = code_in(text) if is_notebook(path) else text
    lines = written.split("\n")
    loc = len(lines) - lines.count("") - sum(map(str.isspace, lines))
    facts = FileFacts(content.sha256, loc=loc, has_shebang=text.startswith("#!") and not text.startswith("#!["))
    facts.says_generated = says_generated(path, written)
    if is_minified(path, text):
        facts.skipped = "minified"
        return facts
    script = script_language(path, content.data)
    if is_markdown(path):
        from coresample.extract.markdown.parsing import read_document  # Only a parser process needs the libraries.

        facts.document = read_document(text)
    elif is_notebook(path) and (kernel := other_kernel(text)):
        facts.kernel = kernel
    elif language := language_of(path, script):
        facts.code = language.extract(text, generated=facts.says_generated)
        facts.code.script = script
        facts.mentions = names_in_strings(written, facts.code.wildcard_names)
        in_tests = {row for first, last in facts.code.test_lines for row in range(first - 1, min(last, len(lines)))}
        facts.test_loc = sum(bool(lines[row].strip()) for row in in_tests)
        facts.starts_processes = may_start_a_process(written)
        facts.loading = read_loading(language.code_name, written)
        if flow := facts.code.flow:
            facts.solver_input = _encode_solver_input(facts.code, flow)
            facts.site_lines, facts.code.flow = flow.site_lines, None
        if errors := facts.code.syntax_error_lines:
            encoded = text.encode(errors="replace").split(b"\n")
            facts.error_hashes = [crc32(encoded[min(line, len(encoded)) - 1].strip()) & 0xFFFFFF for line in errors]
            facts.line_hashes = sorted(line_hashes(encoded))
        facts.parent_steps = _parent_steps(facts.code.symbols)
        facts.sketches = _sketches(language, text, facts.code.symbols)
    facts.script_names = read_script_names(path, written, is_module=_is_module(path, facts))
    facts.unparsed = _unparsed(path, text, facts, script)
    return facts


def _is_module(path: str, facts: FileFacts) -> bool:
    return bool(facts.code and facts.code.module_uses) and not is_page(path)


def _unparsed(path: str, text: str, facts: FileFacts, script: str) -> Unparsed | None:
    if facts.code and facts.code.unread_parts:
        return read_unparsed_parts(text, facts.code.unread_parts)
    if facts.code and is_page(path):
        return read_unparsed(path, without_scripts(text), facts.loc or 0, "", is_parsed=False)
    return read_unparsed(
        path, text, facts.loc or 0, script, is_parsed=bool(facts.code or facts.document), kernel=facts.kernel
    )


def _is_code_with_stray_nul(path: str, data: bytes) -> bool:
    """Return whether a file with a NUL is source code all the same, unlike an MPEG stream that is named `.ts`."""
    if language_of_content(path, data) is None:
        return False
    start = decode_source(path, data[:_HEADER_BYTES])
    return len(_NOT_TEXT.findall(start)) <= _LARGEST_SHARE_NOT_TEXT * len(start)


def _encode_solver_input(code: CodeFacts, flow: Flow) -> bytes:
    """Encode what the solver and the import resolvers read. Each call site's line is replaced by the site's index."""
    imports = [
        Import(
            written.specifier,
            start_line=0,
            end_line=0,
            type_only=False,
            deferred=False,
            names=[ImportedName(name.name, offered_as=name.offered_as) for name in written.names],
        )
        for written in code.imports
    ]
    globs = [replace(named, start_line=0, end_line=0) for named in code.named_files if named.naming == "glob"]
    flow = replace(flow, site_lines=list(range(len(flow.site_lines))))
    kept = CodeFacts(
        [], imports=imports, exports=code.exports, wildcard_names=code.wildcard_names, flow=flow, named_files=globs
    )
    kept.script, kept.search_paths = code.script, code.search_paths
    return msgspec.msgpack.encode(kept)


def _parent_steps(symbols: list[Symbol]) -> list[int]:
    """Return how many rows before each symbol its parent is, or 0 if its parent is the file.

    The parent is the symbol named by the longest dotted prefix, or else the smallest symbol around its lines.
    """
    steps = []
    indexes: dict[str, int] = {}
    around: list[int] = []
    for index, symbol in enumerate(symbols):
        while around and symbols[around[-1]].end_line < symbol.end_line:
            around.pop()
        prefix = symbol.name
        while prefix and prefix not in indexes:
            prefix = prefix.rpartition(".")[0]
        if symbol.anonymous and "(" not in prefix:
            prefix = ""  # `app.get("/")` is named after a call, and is not a member of `app`.
        length = symbol.end_line - symbol.start_line
        longer = (outer for outer in reversed(around) if symbols[outer].end_line - symbols[outer].start_line > length)
        steps.append(index - (indexes[prefix] if prefix else next(longer, index)))
        indexes[symbol.name] = index
        around.append(index)
    return steps


def _sketches(language: Language, text: str, symbols: list[Symbol]) -> list[bytes]:
    """Sketch each symbol from the same lines as its history does."""
    if symbols and isinstance(language, EmbeddedLanguage) and language.escaped:
        code = revision_of(language, text)
        lines, symbols = code.lines, [code.all_symbols.get(symbol.name, symbol) for symbol in symbols]
    else:
        lines = text.encode(errors="replace").split(b"\n")
    return [symbol_sketch(symbol, lines[symbol.start_line - 1 : symbol.end_line]) for symbol in symbols]


def symbol_sketch(symbol: Symbol, lines: list[bytes]) -> bytes:
    """Sketch a symbol's body without the symbol's own name, so that a rename leaves the sketch unchanged."""
    name = spelled_name(symbol)
    # The name is nearly always in the first line, so the others need not be joined and split again.
    head = 1 if lines and name in lines[0] else len(lines)
    return sketch(b"\n".join(lines[:head]).replace(name, b"", 1).split(b"\n") + lines[head:])


def spelled_name(symbol: Symbol) -> bytes:
    return own_name(symbol.name, anonymous=symbol.anonymous).encode(errors="replace")
