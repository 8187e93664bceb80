"""Lists the valid TypeScript that the grammars reject."""

from coresample.extract.languages.javascript.gaps import GAPS as JAVASCRIPT_GAPS
from coresample.extract.languages.repairs import SQUARE_BRACKETS, Rewrite, as_name, nested

_TYPE_ARGUMENTS = nested(b"<", b">", rb"=>|\$(?!\{)|[^<>`$=]++|=", depth=7)
_TYPE_PARAMETERS = nested(b"<", b">", rb"=>|[^<>=]++|=", depth=7)
_COMMENT = rb"//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/|\Z)"
_TYPEOF_IMPORT = rb"\s*typeof +import\([^()]*\)[\w.]*\s*"

GAPS = (
    *JAVASCRIPT_GAPS,
    # export type * from "a"
    Rewrite(rb"export\s+(type)\s*\*"),
    # interface A<in T, out U>
    Rewrite(rb"(?:[<,]|\*/|^)[ \t]*+(in +out|in|out) +(?!extends\b)[A-Z]\w*(?= *[,>=](?![=>])| +extends\b|\s*>)"),
    # import("a").B<C>, import("a").B["c"]
    Rewrite(rb"import\([^()]*\)(?:\.\w+)++((?:%b|%b)++)(?!\()" % (_TYPE_ARGUMENTS, SQUARE_BRACKETS)),
    # keyof import("a").B
    Rewrite(rb"(keyof) +import\("),
    # f<typeof import("a")>(), which keeps its import as an argument
    Rewrite(rb"(<)(?<=[\w$]<)%b(>\()(?=\))" % _TYPEOF_IMPORT, b"("),
    # f<typeof import("a")>(b,)
    Rewrite(rb"<%b>\((?:[^()]|\([^()]*\))*?(,)\s*\)" % _TYPEOF_IMPORT),
    # typeof import.meta.env
    Rewrite(rb"typeof +(import)\.meta", as_name, at_errors=True),
    # sql<{ a: number }>`b`
    Rewrite(rb"(?=<[^/])(?<=[\w$)])(%b)(?=`)" % _TYPE_ARGUMENTS),
    # A generic call signature below a member that ends without a semicolon
    Rewrite(
        rb"""%b|[\w)\]}>'"`](?<!=>)(?=[ \t]*+[\n/])(?:\s(?!<)|%b)*+([ \t])(?=%b\()"""
        % (_COMMENT, _COMMENT, _TYPE_PARAMETERS),
        b";",
    ),
    # abstract override a: B, declare static a: B, static readonly [a: string]: B
    Rewrite(rb"abstract +(override) |static +(declare) |(static) +(?:readonly +)?\[\w+:"),
    # declare module "a" { global { } }
    Rewrite(rb"(?:^|\{)[ \t]*(global)(?= *\{)", at_errors=True),
    # export default function (a: B): C, which declares a function without a name or a body
    Rewrite(rb"^[ \t]*+(export default function ?[(<][^\n{]{0,300}\)(?::[^\n{]{1,200})?;?)$(?!\s*\{)", at_errors=True),
    # A member named `in`, below one that ends without a semicolon
    Rewrite(rb"^[ \t]*+(in(?:stanceof|[_\d]\w*)?)(?=\??:)", as_name),
    # interface A { abstract: B }, [symbol: A]
    Rewrite(
        rb"(?:^|[\[{,;(])[ \t]*+(abstract|any|boolean|never|number|object|string|symbol"
        rb"|unknown|readonly)(?=\??:)",
        as_name,
        at_errors=True,
    ),
    # using.a(), (asserts): asserts is A
    Rewrite(rb"\b(using(?=[.(])|asserts(?= is\b))", as_name, at_errors=True),
)
