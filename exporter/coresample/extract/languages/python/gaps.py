"""Lists the valid Python that the grammar rejects."""

from coresample.extract.languages.repairs import SQUARE_BRACKETS, Rewrite

GAPS = (
    # def f[T = int]()
    Rewrite(rb"\b(?:def|class|type) +\w+\[\s*\*{0,2}\w+\b((?:[^\[\]]|%b)*+)\]" % SQUARE_BRACKETS),
    # lazy import a. The statement must start where it did, so the keyword moves.
    Rewrite(rb"^[ \t]*+(?:(lazy +import)|(lazy +from))(?= )", b"import", b"from"),
    # {**a for a in b}
    Rewrite(rb"\{\s*+(\*\*)(?=(?:[^{}]|\{[^{}]*\}){1,500}?\sfor\s)", at_errors=True),
    # return *[a], *(b)
    Rewrite(rb"(?:[=,]|\breturn|\byield|\bin) *(\*)(?=[\[({\"'])", at_errors=True),
    # f"{a:=^10}"
    Rewrite(rb"\{[^{}\n]*:(=)[<>^]", at_errors=True),
    # A line in brackets that continues an expression and is indented less than its block. A tab counts as 8 spaces.
    Rewrite(rb"(?:[-+*/%|&.{]|\b(?:and|or|not|in|if))\n( +)(?=\S)", lambda spaces: b"\t" * len(spaces), at_errors=True),
)
