"""Lists the valid C that the grammars reject, most of which has macros where they allow no name."""

import re

from coresample.extract.languages.c.conditionals import hide_misplaced_directives
from coresample.extract.languages.c.masking import in_code
from coresample.extract.languages.repairs import PARENTHESES, Errors, Rewrite, as_name, blank, nested

_MOST_OWN_MACROS = 200
_BUILT_IN_TYPE = rb"(?:void|int|bool|char|short|long|unsigned|signed|float|double)\b"
_QUALIFIER = (
    rb"(?:const|volatile|static|extern|inline|register|typedef|struct|union|enum|class|typename|constexpr|consteval"
    rb"|constinit|explicit|friend|virtual|mutable|template|using|namespace|thread_local|restrict|auto)\b"
)
_STATEMENT = (
    rb"(?:if|else|for|while|do|switch|case|goto|return|catch|throw|new|delete|sizeof|operator|decltype|typeof|alignas"
    rb"|requires|concept|noexcept|override|final|try|co_return|co_await|co_yield|and|or|not|public|private|protected)\b"
)
_MACRO = (
    rb"(?:_?[A-Z][A-Z0-9]*+_[A-Z0-9_]*+|[A-Z]{2,}(?:API|CALL)|APIENTRY|CALLBACK|PASCAL|EXPORT|UNUSED|NORETURN|INLINE"
    rb"|CONST|__(?!declspec)\w++)(?!\w)"
)
_PARTS = {
    b"<macro>": _MACRO,
    b"<capitals>": rb"[A-Z][A-Z0-9_]{2,}+(?!\w)",
    b"<arguments>": PARENTHESES,
    b"<any arguments>": nested(rb"\(", rb"\)", rb"[^()]++"),
    b"<keyword>": rb"(?:%b|%b)" % (_BUILT_IN_TYPE, _QUALIFIER),
    b"<built-in>": _BUILT_IN_TYPE,
    b"<qualifier>": _QUALIFIER,
    b"<name>": rb"(?!%b|%b|%b)[A-Za-z_]\w*+" % (_BUILT_IN_TYPE, _QUALIFIER, _STATEMENT),
    b"<start>": rb"(?:\A|[;{}#](?!#))\s*+",
}


def expanded(pattern: bytes) -> bytes:
    """Replace each part such as `<macro>` with its pattern."""
    for name, part in _PARTS.items():
        pattern = pattern.replace(name, part)
    return pattern


def _macro_before(following: bytes, after: bytes = b"") -> bytes:
    """Return a pattern for a macro's name that is quick to search for, since few characters can start it.

    If `after` lists characters, the macro must follow one of them and white space, and must not be returned.
    """
    if after:
        return expanded(rb"\s(?<=[%b]\s)\s*+(?=[A-Z_])(?<!\breturn )<macro>%b" % (after, following))
    return expanded(rb"[A-Z_](?<!\w.)(?<=(?=<macro>%b).)" % following)


def _as_operand(written: bytes) -> bytes:
    """Keep only the name in a type such as `const job *`, so that it is still a use of `job`."""
    *_, last = re.finditer(rb"\w+", written)
    if re.fullmatch(_PARTS[b"<keyword>"], last[0]):
        return as_name(written)
    return blank(written[: last.start()]) + last[0] + blank(written[last.end() :])


def _without_a_semicolon(call: bytes) -> bytes:
    """Make an empty statement of a macro's call. If its arguments call a function, keep them as a statement."""
    name, _, arguments = call.partition(b"(")
    has_a_call = re.search(rb"\b(?!sizeof|aligned|decltype)[a-z]\w*\(", arguments)
    return name + b";" + arguments[:-1] + b";" if has_a_call else b";" + blank(call[1:])


_TYPE_AS_AN_ARGUMENT = expanded(
    rb"(?:,|\((?<![^\w]\()(?<!return\()(?<!sizeof\()(?![\w ]*\)))\s*+"
    rb"((?:<keyword> +){0,5}(?:[\w:]++(?: +const)? *+[*&][*& ]*+(?:const)?|<built-in>)"
    rb"|(?:(?:const|struct|union|enum) +)++\w++)(?=\s*[,)])"
)
_OPERATOR_AS_AN_ARGUMENT = rb"[(,]\s*+([<>=!]=|[<>]|[-+*/%|&^]|&&|\|\||<<|>>)(?=\s*[,)])"
_WORDS_AS_AN_ARGUMENT = expanded(rb"[(,]\s*+(?:[\w:]++[ *&][\w:*& ]*+|<built-in>)\s*+[,)]")
_WORDS_IN_A_CALL = rb"\n[ \t]++\w++(?=%b;)(?:[(),][^(),;]*+)*?%b" % (PARENTHESES, _WORDS_AS_AN_ARGUMENT)
_MACRO_IN_A_TYPE = _macro_before(rb"\s*+[\w*~]")
_REST_OF_A_MACRO = rb"(?:[A-Z0-9_]++(?!\w)|(?<=_)_\w++)"
# Most macros are operands. One search for any other saves those of all the rewrites that need one.
_STRAY_MACRO = (
    rb"[A-Z_](?<!\w.)(?:(?<=[\w\])\s]\s.)(?<!\breturn .)(?<!\bcase .)%b|%b(?:[ \t]*+$|\s*+[\w*~{]|\(\.\.\.))"
    % (_REST_OF_A_MACRO, _REST_OF_A_MACRO)
)
_CALL_OF_CAPITALS = rb"\((?<=[A-Z0-9_]{3}\()"
CALL_AT_THE_MARGIN = rb"\n(?:extern +)?[A-Z_]%b\(" % _REST_OF_A_MACRO

MACROS = (
    # LIB_PUBLIC(char *) f(
    Rewrite(expanded(rb"^((?:extern +)?<macro>\()[\w \t*]+(\))(?=\s*\*?(?!<macro>)\w+ *\()"), needs=CALL_AT_THE_MARGIN),
    # LIB_BEGIN_DECLS, on a line of its own
    Rewrite(
        expanded(rb"(?:\A|[;{}#:>)])(?:\s*?\n)?^[ \t]*+((?:<macro>\s*+)*<macro>)[ \t]*+$(?!\s*[,)=;(|&?:+\"])"),
        needs=(_STRAY_MACRO, _macro_before(rb"[ \t]*+$")),
    ),
    # if LIB_CONSTEXPR (a), class LIB_ALIGN(8) A
    Rewrite(
        expanded(rb"\b(?:if +(<macro>) *\(|(?:class|struct|union) +(<macro><arguments>)(?= \w))"),
        needs=(_STRAY_MACRO, rb"[A-Z_](?<=[fstn ] .)\w++ *\(", _macro_before(rb" *\(", after=rb"fstn")),
    ),
    # class LOCKABLE A {
    Rewrite(
        expanded(rb"(?:class|struct) +(<capitals>)(?= +<name>(?: final)? *(?:\{|: ))"),
        needs=(_STRAY_MACRO, rb"[A-Z](?<=[st ] .)\w++ +\w"),
    ),
    # if IS_ZERO(a) {
    Rewrite(
        expanded(rb"\b(?:if|while)( )<capitals>(\()"), b"(", b",", needs=(_STRAY_MACRO, rb"[A-Z](?<=[fe] .)\w++\(")
    ),
    # LIB_TRY {
    Rewrite(
        expanded(rb"(?:^[ \t]++|\} )(<macro>(?:\(\.\.\.\))?)(?= \{)"),
        needs=(_STRAY_MACRO, _macro_before(rb"(?:\(\.\.\.\))? \{")),
    ),
    # char *p LIB_UNUSED, int a[2] LIB_ALIGN(8);, size_t a LIB_INIT(0);
    Rewrite(
        expanded(
            rb"(?:(?:[&*] ?|\* ?const |\w> |[*>]> )(?!<macro>)<name>|\]"
            rb"|\b(?:<built-in>|(?!<macro>)<name>) +(?!<macro>)<name>)"
            rb"\s++(<macro>(?:<any arguments>)?)(?=\s*[,);=])"
        ),
        needs=(_STRAY_MACRO, _macro_before(rb"\s*+[(,);=]", after=rb"\w\]")),
    ),
    # LIB_API int f
    Rewrite(
        expanded(
            rb"(?=[A-Z_])(?<![\w#])(<macro>)"
            rb"(?=\s+(?:<keyword>|<macro>\s|~|<name>[\w:]*(?:<[^;{}()]{0,200}>)?"
            rb"(?:[\s*&]++[A-Za-z_~]|[\s*&]++\([*&])|\w+\s*(?:\{|:(?!:))))"
        ),
        needs=(_STRAY_MACRO, _MACRO_IN_A_TYPE),
    ),
    # libAtomic int a
    Rewrite(
        expanded(
            rb"(?:^[ \t]*+|static |extern |typedef |const |[(,] ?(?=[a-z]\w* +(?:un)?signed\b))"
            rb"(<name>)(?= +(?:<built-in>|(?:constexpr|static|inline)\b|\w+_t +\w))"
        ),
        needs=expanded(rb" (?<=\w )(?<!\bstatic )(?<!\bconst ) *+(?:<built-in>|constexpr|static|inline|\w+_t +\w)"),
    ),
    # int LIB_CALL f(, int (LIB_CALL *f), int *LIB_CONST a;
    Rewrite(
        expanded(
            rb"(?=[ A-Z_(])(?:(?:(?<=[\w>]) ++|(?<=[*&]) *+)(?=[A-Z_])(?<!return )(?<!else )(?<!static )(?<!extern )"
            rb"(?<!inline )(?<!const )(<macro>)(?=\s+\*?<name>(?:::\w+)?\s*\()"
            rb"|\((<macro>)(?= *\*\s*\w*\)\s*\()"
            rb"|(?<=\*) *+(<macro>)(?= +<name>\s*[;=,)]))"
        ),
        needs=(_STRAY_MACRO, _MACRO_IN_A_TYPE),
    ),
    # LIB_CONSTEXPR A(int a)
    Rewrite(
        expanded(rb"^[ \t]++(<macro>)(?= +(?:operator\b|[A-Za-z_]\w*\())"),
        needs=(_STRAY_MACRO, rb"\n[ \t]++[A-Z_]\w++ +\w"),
    ),
    # f() LIB_NOEXCEPT;
    Rewrite(
        expanded(
            rb"\b(?:if|while|for|switch) *<any arguments>|[=(,] *\([\w *]+\)|return *\([\w *]+\)"
            rb"|(?:\)|const\b(?<=\) const))(?:[ \t]++|\n[ \t]++)((?:<macro>(?:<arguments>)?\s*+){1,8})(?=[;{=]|->)"
        ),
        at_errors=True,
    ),
    Rewrite(
        expanded(
            rb"(?:[\w*&] \*?(?:<name>|\(\*\w+\))<arguments>|\) const|\boverride)"
            rb"\s++((?:<macro>(?:<arguments>)?\s*+){1,8})(?=[;{=]|->|: \w+[({])"
        ),
        needs=(_STRAY_MACRO, _macro_before(rb"\s*+[(;{=:\w-]", after=rb")te")),
    ),
    # template <typename T, LIB_ENABLE_IF(a)>
    Rewrite(expanded(rb"(,\s*+<macro><arguments>)(?=\s*>(?![=>]|\s*\d))"), needs=rb"\)\s*+>"),
    # "%" PRId64 " a", where the grammar takes the second string for a prefixed one
    Rewrite(rb'" +((?:PRI|SCN)\w+)'),
    # "a" LIB_QUOTE(b) "c"
    Rewrite(
        expanded(rb'"\s*+<capitals>(<arguments>)|\b<capitals>(<arguments>)(?=\s*+")'),
        needs=(_CALL_OF_CAPITALS, rb'"\s*+[A-Z]\w++\(|\)\s*+"'),
    ),
    # list_of(job) jobs;
    Rewrite(
        expanded(
            rb"(?:^[ \t]*+|[{;] |typedef |extern |static )<name>(\([\w *,]+\))"
            rb"(?=[ \t]++\**(?!<capitals>)<name> *[;=\[])"
        ),
        needs=rb"\)[ \t]++\**\w++ *[;=\[]",
    ),
    # LIB_DECLARE(a, b), on a line of its own
    Rewrite(
        expanded(
            rb"[,(=?|&+][ \t]*+\n\s*+\w+"
            rb"|^(?:[ \t]++(?!.*\b[a-z]\w*\())?((?:<macro> *<arguments> *+)++)[ \t]*+$(?!\s*[{;,.)<:|&+?=-])"
        ),
        needs=(rb"\n[ \t]*+[A-Z_]%b *\(" % _REST_OF_A_MACRO, _macro_before(rb" *<arguments>[ \t]*+(?:$|[A-Z_])")),
    ),
    # for_each(a, if (b) { c(); });, which becomes a call and a statement
    Rewrite(
        expanded(
            rb"^[ \t]++<name>\((?:[^(){};]|<arguments>){1,200}?(,)\n?( )"
            rb"(?=\s*+(?:(?:if|for|while|switch) *\(|(?:[^(){};,]++|<arguments>)++;))(?:[^()]++|<any arguments>)*+(\))"
        ),
        b")",
        b";",
        needs=expanded(rb",\n? \s*+(?:(?:if|for|while|switch) *\(|(?:[^(){};,]++|<arguments>)++;)"),
    ),
    # va_arg(a, char *)
    Rewrite(
        expanded(rb"\b(?:va_arg|<capitals>)(<arguments>)"),
        Rewrite(_TYPE_AS_AN_ARGUMENT, _as_operand),
        needs=(rb"\((?<=[A-Z0-9_g]\()(?:(?<=[A-Z0-9_]{3}\()|(?<=va_arg\())", _WORDS_AS_AN_ARGUMENT),
    ),
    # declare_list(a, b), outside any function, but not the header of an old-style definition
    Rewrite(
        expanded(rb"(?:[;}#]|\A)\s*?^((?:<name><arguments>;?[ \t]*+\n\s*+)++)(?![{:]|(?:[^;{}()]++;\s*+){1,20}\{)"),
        at_errors=True,
    ),
    # { LIB_RETURN(f(a)) }
    Rewrite(expanded(rb"<start>(<capitals><arguments>)(?=\s*\}|[ \t]*\n\s*\w)"), _without_a_semicolon, at_errors=True),
    # cast(char *, a), compare(a, <, b)
    Rewrite(_TYPE_AS_AN_ARGUMENT, _as_operand, at_errors=True),
    Rewrite(
        expanded(rb"\b(?:<capitals>|\w*assert\w*)(<arguments>)"),
        Rewrite(_OPERATOR_AS_AN_ARGUMENT, b"0"),
        needs=_OPERATOR_AS_AN_ARGUMENT,
    ),
    # "%"PRIu64" a", LIB_A LIB_B as one string, enum { LIB_MEMBERS last }
    Rewrite(
        expanded(
            rb'"(\w++)(?= *")|"\s++((?:<capitals>\s*+)++)(?=[",)])|[(,]\s*+((?:<capitals>\s++)+)(?=<name>\s*[,)]|\d)'
        ),
        at_errors=True,
    ),
    Rewrite(expanded(rb"^[ \t]++(<macro>(?:\(\w+\))?)[ \t]*\n(?=[\s#]*+\w+\s*[,}=])"), at_errors=True),
    # void f(job LIB_UNUSED a), void LIB_NOTHROW *f(
    Rewrite(
        expanded(rb"\b(?:<built-in>|(?!<macro>)<name>) +(<macro>)(?= +<name>\s*[,);=]| \*\s*\w+\()"), at_errors=True
    ),
    # OPERATORS, on a line of its own
    Rewrite(expanded(rb"<start>(<capitals>)[ \t]*$(?!\s*[-+,)=;(|&?:])"), at_errors=True),
    # timercmp(a, b, <), LIB_NEXT(a, , b)
    Rewrite(rb",\s*+([<>=!]=|[<>])(?=\s*[,)])", b"0", at_errors=True),
    Rewrite(expanded(rb"\b<capitals>(<arguments>)"), Rewrite(rb",( )(?=[,)])", b"0"), at_errors=True),
    # void printflike(1, 2) f(
    Rewrite(expanded(rb"[\w*] (<name>\([\d, ]+\))(?=\s+\*?<name>\()"), needs=rb"\([\d, ]+\)\s+[*\w]"),
    # int LIB_CALL(1) f(
    Rewrite(expanded(rb"[\w*] (<macro><arguments>)(?=\s+<name>\()"), at_errors=True),
)

_LOOP_MACRO = expanded(
    rb"(?:[;{}#):]|else|\A)\s*?^[ \t]++<name> ?<arguments>(?:( )(?=\s*\{|<name>\()|\n[ \t]*([ \t])(?=\{))"
)
_LOOP_HEADER = expanded(rb"\n[ \t]++(?!if\b|for\b|while\b)\w++ ?<arguments>\s++[\w{]")

EXTENSIONS = (
    # enum A : unsigned char {
    Rewrite(rb"enum(?<!\wenum)(?:(?: class)?(?: \w+)? ?(: (?:unsigned|signed|long|short)[\w ]*)| ?(: [\w: ]+))\{"),
    # case 1 ... 3:, goto *a;
    Rewrite(rb"case [^:;\n]{1,80}?( \.\.\. [^:;\n]{1,80}):|(goto \*)", needs=rb"[.*](?:(?<=\.)\.\. |(?<=goto \*))"),
    # _Atomic(int) a, _BitInt(7) a, double _Complex a
    Rewrite(
        rb"(_Atomic ?\()[\w *]+(\))|(_BitInt\(\w+\))|(_Thread_local|_Complex)\b",
        b"",
        b"",
        b"int",
        needs=rb"_(?:Atomic|BitInt|Thread_local|Complex)",
    ),
    # __declspec(align(8)) char a;
    Rewrite(rb"(__declspec\(\w+%b\))" % PARENTHESES),
    # 1wb
    Rewrite(rb"\b\d++(u?wb)\b", at_errors=True),
    # A label at the end of a block
    Rewrite(expanded(rb"<start>(<name>:)(?=\s*\})"), at_errors=True),
    # void (^a)(void)
    Rewrite(rb"\((\^)\w*\) ?\(", b"*"),
)


def loop_macros(*, at_errors: bool) -> Rewrite:
    """Turn `for_each(item, list) {` into a call and a block. In C++, a constructor looks the same."""
    return Rewrite(_LOOP_MACRO, b";", b";", at_errors=at_errors, needs=_LOOP_HEADER)


def end_own_macros(source: bytes, found: Errors | None) -> bytes:
    """Handle a statement without a semicolon whose name, in any case, the file defines as a macro."""
    names = sorted(set(re.findall(rb"define[ \t]+(\w+)\(", source)))[:_MOST_OWN_MACROS] if found else ()
    if not names:
        return source
    pattern = expanded(rb"(?:[;{}#):]|else)\s*+((?:%b)<any arguments>)(?=\s*+[\w}])" % b"|".join(names))
    return in_code(Rewrite(pattern, _without_a_semicolon, at_errors=True))(source, found)


def _as_a_header(call: bytes) -> bytes:
    """Give `TEST(a, b)` a return type, which C requires. The dialect still reads the name from the original text."""
    return b"T " + b"f" * (len(call) - 4) + b"()"


GAPS = (
    hide_misplaced_directives,
    end_own_macros,
    in_code(
        Rewrite(
            expanded(rb"(?:[;}#)]|\A|_END)\s*?^([A-Z][A-Z0-9_]{3,}\([^(){};\n]*\))(?=\s*\{)"),
            _as_a_header,
            needs=CALL_AT_THE_MARGIN,
        ),
        # auto a = 1;
        Rewrite(rb"(auto)(?<!\wauto)(?= +\w+ *=)", as_name),
        *EXTENSIONS,
        *MACROS,
        loop_macros(at_errors=False),
        # for_each(a, struct job, b);, which in C++ could declare a constructor
        Rewrite(
            expanded(rb"^[ \t]++<name>(<arguments>);"),
            Rewrite(_TYPE_AS_AN_ARGUMENT, _as_operand),
            needs=_WORDS_IN_A_CALL,
        ),
    ),
)
