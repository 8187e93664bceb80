"""The section that says which names a snapshot offers to other code, and how they are declared.

Every name stands in a *namespace*, such as `python:flask.app`. A *target* is a namespace, `#` and a dotted name that
is to be looked up there. It has no name if it stands for the namespace itself.

| Kind | What it is |
|---|---|
| `function`, `constructor` | Something that is called |
| `class`, `interface`, `record`, `enum`, `type_alias`, `namespace` | It has members, and its targets are its bases |
| `variable`, `variant` | A value. With a target, a variable is another name for that |
| `implementation` | A trait that a Rust type implements |
| `alias`, `module` | An imported name or a Rust module, with its target. The name `*` imports all names |
| `dynamic` | A name that is looked up as the program runs. The name `*` means that any name may be |

| Trait | What it says |
|---|---|
| `static`, `bound`, `final`, `override` | How a method is declared. A bound one is static, and receives its class |
| `property`, `settable`, `instance` | It is an accessor, or an attribute that a method sets |
| `abstract` | Whoever implements the type must supply it |
| `sealed` | Other code cannot implement the type, or list all its parts |
| `fields`, `field`, `optional`, `partial`, `named` | How the constructor of a Python data class is made |
| `context`, `handler` | A decorator makes it a context manager, or hands it to a framework |
| `implicit` | The compiler supplies it |
| `unlisted` | Its module has an `__all__` without it |
"""

from typing import Self

from msgspec.structs import replace

from query_core.dataset.policy import Privacy, Redaction, Section, blanked, hashed_placeholder


class PublicApi(Section):
    name = "public_api"
    privacy = Privacy.QUOTES
    only_for_comparing = True

    roots: list[str]
    """The namespaces that users of the code import."""
    internal_roots: list[str]
    """The namespaces that the language lets others import, but that are meant for their own package."""
    entry_points: list[str]
    """The roots that a manifest names, and that are no file."""
    file_namespaces: list[str]
    """Each file's namespace, which is empty if it can offer nothing."""
    counts: list[int]
    """How many rows belong to each file."""
    places: list[int]
    """One more than the index of the row's symbol in its file, or 0 if it has no symbol."""
    names: list[str]
    """Empty if it is the symbol's name. The same goes for `headers` and its signature, and for the file's namespace."""
    headers: list[str]
    namespaces: list[str]
    kinds: list[str]
    public: list[bool]
    """False for a name that can be reached, but is not meant to be used."""
    traits: list[str]
    targets: list[str]
    """The targets, one on each line."""
    line_steps: list[int]
    """For a row without a symbol, its line minus that of the row before it in its file."""

    def redacted(self, redaction: Redaction) -> Self:
        """A private file loses its headers. Those of the rows without a symbol become hashes, as do their names."""
        if not (private := redaction.files_without_literals):
            return self
        owners = (file for file, count in enumerate(self.counts) for _ in range(count))
        rows = {row for row, file in enumerate(owners) if file in private}
        names, targets, headers = list(self.names), list(self.targets), blanked(self.headers, rows)
        for row in rows:
            if not self.places[row]:
                names[row] = hidden_name(names[row])
                # A header of one word only repeats the name.
                headers[row] = hashed_placeholder(self.headers[row]) if " " in self.headers[row] else ""
            targets[row] = "\n".join(map(_hidden_target, filter(None, targets[row].split("\n"))))
        return replace(self, names=names, targets=targets, headers=headers)


def hidden_name(name: str) -> str:
    """Replace each part of a dotted name with a hash. A wildcard stays."""
    return ".".join(part if part in ("", "*") else hashed_placeholder(part) for part in name.split("."))


def _hidden_target(target: str) -> str:
    namespace, _, name = target.rpartition("#")
    return f"{namespace}#{hidden_name(name)}"
