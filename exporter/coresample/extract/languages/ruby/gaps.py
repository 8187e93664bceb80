"""Lists the valid Ruby that the grammar rejects."""

from coresample.extract.languages.repairs import Rewrite

GAPS = (
    # A line that starts with a logical operator. It gets a left operand, so that the operator is still counted.
    Rewrite(rb"^[ \t]*?([ \t]{2})(?=(?:&&|\|\||and|or) )", b"1"),
)
