"""Lists the valid Swift that the grammar rejects."""

from coresample.extract.languages.repairs import Rewrite, as_name

GAPS = (
    # return .success(())
    Rewrite(rb"(?:[(\[:,={?]|\breturn|\bin|^)[ \t]*+(\(\))(?! *(?:->|async|throws|in\b))", as_name, at_errors=True),
    # #error("a") among a type's members
    Rewrite(rb'^[ \t]*+(#(?:error|warning)\(".*"\))', at_errors=True),
    # nonisolated(nonsending) func f(), extension A: nonisolated B
    Rewrite(rb"(nonisolated\(nonsending\))|[:,] *(nonisolated)(?= +[A-Z])"),
    # [3 of Int]
    Rewrite(rb"\[(\w+ +of) +[\w\[(]"),
    # f() ; g(), where the grammar rejects the space
    Rewrite(rb"\S( +;)", b";", at_errors=True),
    # for try await a in try b {
    Rewrite(rb"for [^\n{]{1,100}? in (try[?!]?) "),
    # Module::name
    Rewrite(rb"\w(::)(?=[A-Za-z_])", b" .", at_errors=True),
)
