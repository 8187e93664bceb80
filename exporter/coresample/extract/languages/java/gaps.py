"""Lists the valid Java that the grammar rejects."""

from coresample.extract.languages.repairs import PARENTHESES, Rewrite, as_name

_TYPE = rb"[\w.]++(?:<[^(){};]{0,200}?>)?"
_PATTERN = rb"%b(?:\s*%b|(?:\[\])* +_\b)" % (_TYPE, PARENTHESES)
_QUALIFIED_RECORD = Rewrite(rb"(?<![\w.])(\w++(?:\.\w++)++)(?=(?:<[^(){};]{0,200}?>)?\s*\()", as_name)

GAPS = (
    # import module java.base;
    Rewrite(rb"import +(module) +[\w.]+;"),
    # A() { check(); super(); }. The dialect reads the call as a constructor's again.
    Rewrite(rb"[;}]\s*+(super|this)(?=\s*\()", as_name),
    # case final A a, case A(final int b)
    Rewrite(rb"case +(final) "),
    Rewrite(rb"(?:case|instanceof)\s+%b\s*(%b)" % (_TYPE, PARENTHESES), Rewrite(rb"\b(final) ")),
    # case A _, B _
    Rewrite(rb"case\s+%b((?:\s*,\s*%b)+)" % (_PATTERN, _PATTERN)),
    # case A.B(int c)
    Rewrite(rb"(?:case|instanceof)\s+(%b\s*%b)" % (_TYPE, PARENTHESES), _QUALIFIED_RECORD),
    # void f(String @Nullable ... a)
    Rewrite(rb"(@[\w.]*\w) *\.\.\."),
)
