"""Lists the valid JavaScript that the grammars reject."""

from coresample.extract.languages.repairs import Rewrite, as_name

_RESERVED = (
    rb"(?:break|case|catch|class|const|continue|debugger|default|delete|do|else|export|extends|false|finally|for"
    rb"|function|if|import|in|instanceof|new|null|return|super|switch|this|throw|true|try|typeof|var|void|while|with)"
)

GAPS = (
    # import a from "a" assert { type: "json" }
    Rewrite(rb"""from\s*["'][^"'\n]*["'] *((?:with|assert)\s*\{[^{}]*\})"""),
    # import defer * as a from "a", import source a from "a", import.defer("a")
    Rewrite(rb"import(?: +(defer)(?= *\*)| +(source)(?= +[\w$]+ +from\b)|(\.(?:defer|source))(?=\())"),
    # for (await using a of b)
    Rewrite(rb"for(?: +await)? *\(\s*((?:await +)?using)(?= +[\w$]+ +of\b)", b"const"),
    # static accessor a = 1
    Rewrite(rb"(accessor)(?<![\w$.]accessor)(?= +(?!in\b|of\b|as\b)[#\w$]+ *[;=:!?}\n])"),
    # <a class="b">
    Rewrite(rb"""\s(%b)(?==["'{]|-[\w-]+=)""" % _RESERVED, as_name),
    # <track default />
    Rewrite(rb"""<\w+ [^<>]{0,200}?(?<=\s)(default)(?=\s*/?>|\s+\w+=)""", as_name, at_errors=True),
    # export { a as class }, import { if as a } from "a"
    Rewrite(
        rb"\bas +(%b)(?=\s*[,}])(?<!const)(?<!default)|[{,]\s*(%b)(?<!default)(?= +as +[\w$]+\s*[,}])"
        % (_RESERVED, _RESERVED),
        as_name,
        as_name,
        at_errors=True,
    ),
    # <a href="?a=1&b=2">Fish & Chips</a>. Where `&` is an operator, `|` parses in the same way.
    Rewrite(rb"(&)(?<!&&)(?!&|#?\w+;)", b"|", at_errors=True),
    # <a>this && that</a>
    Rewrite(rb"(&&)(?=[^<>{}()=;'\"`]{0,500}+</\w)", at_errors=True),
)
