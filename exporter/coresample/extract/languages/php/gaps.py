"""Lists the valid PHP that the grammar rejects."""

from coresample.extract.languages.repairs import Rewrite

GAPS = (
    # (void) f();
    Rewrite(rb"(\(void\))(?= *[\w$\\])"),
    # function __construct(final int $a)
    Rewrite(rb"[(,]\s*+(?:(?:public|protected|private|readonly) +)*(final) "),
)
