"""Lists the valid Kotlin that the grammar rejects."""

import re

from coresample.extract.languages.repairs import PARENTHESES, Rewrite, as_name

_MODIFIERS = (
    rb"(?:(?:public|internal|protected|private|actual|expect|override|open|abstract|inline|suspend|operator)\s+)"
)
_SOFT_KEYWORD = (
    rb"(?:abstract|actual|annotation|by|companion|data|dynamic|expect|external|final|infix|init|inline|inner|internal"
    rb"|open|operator|out|override|private|protected|public|sealed|suspend|value|where)"
)


def _with_one_dollar(string: bytes) -> bytes:
    """Rewrite a string in which several dollar signs start a template, so that one does."""
    text = string.lstrip(b"$")
    needed = len(string) - len(text)
    return b" " * needed + re.sub(rb"\$+", lambda run: (b"$" * (len(run[0]) >= needed)).rjust(len(run[0])), text)


GAPS = (
    # class A { val b = 1 }, where the grammar requires a semicolon or a line break
    Rewrite(rb"\b(?:class|object|interface)\b[^{}\n]{0,500}+\{(?:[^{}\n]|\{[^{}\n]*\})*[^\s;{]( )\}", b";"),
    # context(a: A) fun f(), f: context(A) () -> B
    Rewrite(
        rb"(context%b)(?=\s*+(?:@|(?:%b|infix\s+)*(?:fun|val|var)\b))(?<=\))" % (PARENTHESES, _MODIFIERS),
        at_errors=True,
    ),
    Rewrite(
        rb"(context\(\s*\w+ *:(?:[^(){};]++|%b)*+\))|[:=] *(?:suspend +)?(context%b)(?= +[\w(])"
        % (PARENTHESES, PARENTHESES)
    ),
    # $$"$a $${b}"
    Rewrite(rb'(?<![$"\w])(\$\$++(?:"""(?s:.*?)"""|"(?:[^"\\\n]|\\.)*+"))', _with_one_dollar),
    # when (a) { is B if c -> d; else if e -> f }
    Rewrite(
        rb"(?:^|[{;])[ \t]*+(?:(else +if)|(?!return\b|throw\b)(?:!?i[sn] +)?[\w.<>?*\"']++ +(if))\b(?=[^\n{]*->)",
        b"",
        b",",
        at_errors=True,
    ),
    # An explicit backing field, below its property
    Rewrite(rb"val +\w+ *:[^\n=]{1,200}+\s++(field(?: *:[^\n=]++)?)(?= *=|$)"),
    # @all:A
    Rewrite(rb"(@all:[\w.]+(?:%b)?)" % PARENTHESES),
    # val [a, b] = c, (val a, val b) = c
    Rewrite(rb"(?:va[lr] +|for *\()(\[)[\w\s,:]*(\])", b"(", b")"),
    Rewrite(rb"^[ \t]*+(\(va[lr] )([\w ,]*)\) *=", b"val (", Rewrite(rb"\b(va[lr]) ")),
    # A primary constructor on a line of its own
    Rewrite(
        rb"class +\w+(?:<[^\n{}]{0,200}>)?(?:\s|//.*)++((?:%b|@[\w.:]+(?:%b)?\s+)++)(?=constructor\()"
        % (_MODIFIERS, PARENTHESES)
    ),
    # An annotation above an accessor
    Rewrite(rb"^[ \t]*+((?:@[\w.]++(?:%b)?\s++){1,5})(?=get\(\)|set\(\w+\) *[{=])" % PARENTHESES),
    # val a = suspend { b() }
    Rewrite(rb"(suspend)(?= *\{)", as_name),
    # A call of `get` or `set` below a variable, which the grammar takes for an accessor
    Rewrite(rb"^[ \t]*+(get(?=\(\s*+[^)])|set(?=%b *+(?![{=:])))" % PARENTHESES, as_name),
    # by.f(), !final
    Rewrite(rb"(?<![\w@])(%b)(?=[.)]|\?[.:]| *(?:[-+!=]?=|&&|\|\|))" % _SOFT_KEYWORD, as_name, at_errors=True),
)
