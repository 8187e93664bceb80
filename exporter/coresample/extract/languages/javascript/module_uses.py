"""Reads which top-level definitions of a module use which names.

A name counts wherever it is written, even if a local variable hides it. That can only make code look used.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import WHOLE_MODULE, FreeName
from coresample.extract.languages.facts.module_uses import TOP_LEVEL, Export, ModuleUses, Taking
from coresample.extract.languages.facts.named_files import NamedFiles
from coresample.extract.languages.javascript.definitions import Definitions
from coresample.extract.languages.javascript.exports import DEFAULT, Exports
from coresample.extract.languages.javascript.expressions import key_text, string_value
from coresample.extract.languages.javascript.imports import ImportReader
from coresample.extract.languages.javascript.members import members_in_callback, members_of_binding, spied_members
from coresample.extract.languages.regions import Regions
from coresample.extract.languages.syntax import ParsedFile, first_line, first_part, last_line, parts

_STRING = re.compile(rb"""["'`}]([\w@~#$./*{][\w@~#$./*{},:+\[\]()-]{1,200}+)(?=["'`?!])""")
_OWN_LOCATION = re.compile(rb"__dirname|import\.meta\.(?:url|dirname)|process\.cwd\(")
_LOCATION_STARTS = (b"__dirname", b"import.meta.", b"process.cwd(")
_OWN_FOLDER = re.compile(rb"\$\{(?:%s)\)?\}" % _OWN_LOCATION.pattern)
_AMBIENT = re.compile(rb"declare\s+(?:global|module)\b")
_PROGRAM = (
    b"process.argv",
    b"require.main",
    b"import.meta.main",
    b"module.parent",
    b"Deno.args",
    b"parentPort",
    b"\nawait ",
)
# A bundler leaves such an import to the browser, which cannot load a source file. Data is no code.
_LOADS_NO_SOURCE = re.compile(
    r"""@vite-ignore|(?:webpack|turbopack)Ignore|\.(?:json|node|wasm|css)["'`]|["'`]https?:"""
)
_LITERAL = re.compile(r""""[^"]*"|'[^']*'""")
_VARIABLE = re.compile(r"(?<![.\w$])(?!(?:path|join|resolve|__dirname)\b)[A-Za-z_$]")
_SELF_REFERENCE = re.compile(rb"\bexports\b|\bthis[.\[]")
_LONGEST_LINE = 300
_NEARBY = 5000


def read_module_uses(
    file: ParsedFile, exports: Exports, reader: ImportReader, free_names: list[FreeName], named: list[NamedFiles]
) -> ModuleUses:
    definitions = Definitions(file, exports, {binding.statement for binding in reader.bindings})
    own = {*definitions.by_name, *(free.name for free in free_names)}
    users = _users(file, definitions, own | {binding.local for binding in reader.bindings})
    strings, located = _strings(file, {each.specifier for each in reader.imports})
    lines = dict(_listed_exports(file, exports))
    return ModuleUses(
        definitions=list(definitions.by_name.values()),
        users={name: sorted(found) for name, found in sorted(users.items()) if name in own},
        exports=list(_exports(exports, definitions, reader, lines)),
        takings=list(_takings(file, reader, definitions, users, lines)),
        strings=strings,
        located=located,
        is_module=bool(reader.imports or exports.statements),
        is_opaque=b"eval(" in file.source or _may_read_own_exports(file, exports),
        has_effects=definitions.has_effects,
        is_ambient=_AMBIENT.search(file.source) is not None,
        is_program=any(sign in file.source for sign in _PROGRAM),
        computed_line=min(_computed_lines(file, named), default=0),
    )


def _may_read_own_exports(file: ParsedFile, exports: Exports) -> bool:
    """Return whether a CommonJS module names `exports` or `this` anywhere but where it assigns its exports."""
    is_common_js = any(statement.type != "export_statement" for statement in exports.statements)
    return is_common_js and len(_SELF_REFERENCE.findall(file.source)) > max(1, len(exports.members))


def _users(file: ParsedFile, definitions: Definitions, names: set[str]) -> dict[str, set[str]]:
    source, wanted = file.source, {name.encode(errors="replace"): name for name in names}
    unread = {node.start_byte for node in (*file.captures["binding"], *file.captures["mention"])}
    users: dict[str, set[str]] = defaultdict(set)
    for node in file.captures["use"]:
        start, end = node.byte_range
        name = wanted.get(source[start:end])
        if name and start not in unread and (owner := definitions.owner_at(start)) != name:
            users[name].add(owner)
    return users


def _exports(
    exports: Exports, definitions: Definitions, reader: ImportReader, lines: dict[str, int]
) -> Iterator[Export]:
    """A name that is imported and exported again is a `Taking`."""
    imported = {binding.local for binding in reader.bindings}
    for local, names in exports.by_local_name.items():
        if found := definitions.by_name.get(local):
            yield from (Export(name, local, lines.get(name, found.start_line)) for name in names)
        elif local not in imported:
            yield from (Export(name, TOP_LEVEL, 0) for name in names)
    for value, names in exports.by_value.items():
        yield from (Export(name, definitions.owner_at(value.start_byte), first_line(value)) for name in names)


def _listed_exports(file: ParsedFile, exports: Exports) -> Iterator[tuple[str, int]]:
    """Yield the line of each export that is written apart from its declaration."""
    for statement in sorted(exports.statements, key=first_line):
        first = first_part(statement) or statement
        if statement.child_by_field_name("value"):
            yield DEFAULT, first_line(statement)
        elif first.type in ("export_clause", "assignment_expression"):
            for each in parts(first.child_by_field_name("right") or first):
                written = (each.child_by_field_name(field) for field in ("alias", "name", "key"))
                yield key_text(file, next(filter(None, written), each))[:_LONGEST_LINE], first_line(each)


def _takings(
    file: ParsedFile, reader: ImportReader, definitions: Definitions, users: dict[str, set[str]], lines: dict[str, int]
) -> Iterator[Taking]:
    bound = {id(binding.imported): binding for binding in reader.bindings}
    spied = spied_members(file)
    for written, node in zip(reader.imports, reader.nodes, strict=True):
        for imported in written.names:
            binding, offered = bound.get(id(imported)), list(imported.offered_as)
            members = sorted(members_of_binding(binding, spied) if binding else members_in_callback(file, node))
            found = sorted(users.get(binding.local, ())) if binding and not file.functions.holds(node) else []
            # An import that nothing uses would still break if its target were deleted.
            found = found if found or offered else [definitions.owner_at(node.start_byte)]
            only_loads = node.type == "import_statement" and imported.name == WHOLE_MODULE and not binding
            line = lines.get(offered[0], written.start_line) if offered else written.start_line
            yield Taking(written.specifier, imported.name, members, found, offered, line, only_loads)


def _strings(file: ParsedFile, specifiers: set[str]) -> tuple[str, str]:
    source, comments = file.source, Regions(file.captures["comment"])
    found: set[bytes] = set()
    for each in _STRING.finditer(source):
        if each[1] not in found and comments.innermost(each.start()) is None:
            found.add(each[1])
    located: set[bytes] = set()
    for sign in _OWN_LOCATION.finditer(source) if any(map(source.__contains__, _LOCATION_STARTS)) else ():
        line = source[max(0, sign.start() - _LONGEST_LINE) : sign.start()].rpartition(b"\n")[2]
        located.update(_STRING.findall(line + source[sign.start() : sign.end() + _LONGEST_LINE].partition(b"\n")[0]))
    found, located = ({_OWN_FOLDER.sub(b".", each) for each in words} for words in (found, located))
    strings = {each.decode() for each in found} - specifiers
    return " ".join(sorted(strings)), " ".join(sorted(strings.intersection(map(bytes.decode, located))))


def _is_constant(file: ParsedFile, node: Node) -> bool:
    """Return whether a name is that of a constant string, declared just before. It hides an import from a bundler."""
    before = file.source[max(0, node.start_byte - _NEARBY) : node.start_byte]
    name = re.escape(file.source[node.start_byte : node.end_byte]) if node.type == "identifier" else b"(?!)"
    return re.search(rb"""const %s(?:: string)? = (["'])[^"'\n]*\1;?\s*\n""" % name, before) is not None


def _computed_lines(file: ParsedFile, named: list[NamedFiles]) -> Iterator[int]:
    globs = {(each.start_line, each.end_line) for each in named if each.naming == "glob"}
    for call in file.captures["import_call"]:
        arguments: Node = call.child_by_field_name("arguments") or call
        argument = first_part(arguments)
        is_known = argument is None or string_value(file, argument) is not None or _is_constant(file, argument)
        if not is_known and (first_line(call), last_line(call)) not in globs:
            end = min(arguments.end_byte, arguments.start_byte + _LONGEST_LINE)
            written = file.between(arguments.start_byte, end)
            if not _LOADS_NO_SOURCE.search(written) and _VARIABLE.search(_LITERAL.sub("", written)):
                yield first_line(call)
