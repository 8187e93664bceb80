"""Lists the valid Go that the grammar rejects."""

from coresample.extract.languages.repairs import SQUARE_BRACKETS, Rewrite, as_name

GAPS = (
    # new(f()), but not new([]int)
    Rewrite(
        rb"\b(new)\((?!\**(?:\[|map\[|chan\b|<-chan\b|func\b|struct\b|interface\b)(?![^()\n]*[\w\]]\{))",
        as_name,
        at_errors=True,
    ),
    # func (a A) Map[T any]()
    Rewrite(rb"^func *\([^()]*\) *\w+(%b)(?=\()" % SQUARE_BRACKETS),
)
