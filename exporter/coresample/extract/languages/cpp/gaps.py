"""Lists the valid C++ that the grammar rejects, besides what it shares with C."""

from coresample.extract.languages.c.conditionals import hide_misplaced_directives
from coresample.extract.languages.c.gaps import (
    CALL_AT_THE_MARGIN,
    EXTENSIONS,
    MACROS,
    end_own_macros,
    expanded,
    loop_macros,
)
from coresample.extract.languages.c.masking import in_code
from coresample.extract.languages.repairs import PARENTHESES, Rewrite, as_name

_SYNTAX = (
    # export module a;, import a;, export int f()
    Rewrite(rb"^((?:export +)?(?:module(?: +[\w.:]+)?|import +[\w.:]+) *;)", needs=rb"\n(?:export|module|import)"),
    Rewrite(rb"^((?:export +)?import +<[\w./]+>;)", needs=rb"import +<"),
    Rewrite(rb"^[ \t]*+(export)(?=\s+[\w{\[])", needs=rb"export\s"),
    # void f(this A& self)
    Rewrite(rb"\(\s*+(this)(?= +(?!and\b|or\b)[A-Za-z_])"),
    # if consteval {
    Rewrite(rb"if +((?:! *|not +)?consteval)\b", b"(1)"),
    # [] mutable {, []() static {
    Rewrite(
        rb"\] *(mutable)(?= *\{)|\) *(static)(?= *(?:\{|->|noexcept))",
        needs=rb"ta(?:(?<=muta)ble|(?<=sta)tic *(?:\{|->|noexcept))",
    ),
    # extern template class A<char>;
    Rewrite(rb"^[ \t]*+((?:extern )?template +[A-Za-z][^;{}]{0,2000}+;)", needs=rb"template +[A-Za-z]"),
    # A(int) -> A<int>;
    Rewrite(rb"^[ \t]*+((?:explicit +)?(\w++)%b\s*->\s*\2<[^;{}]*;)" % PARENTHESES, at_errors=True),
    # CHECK(throw a), f(typename A::b()), using typename A::b;, void f(A a = {})
    Rewrite(
        rb"\(\s*(throw) |(typename)(?<!\wtypename) +[\w:]++(?:<[^;(){}]*>::\w+)?\(\)"
        rb"|using +(typename) | (?<=[\w&*] )(= \{\})(?=[,)])",
        needs=rb"\(\s*throw |= \{\}|y(?<=ty)pename +[\w:]++[<(]|g(?<=using) +typename ",
    ),
    # a.operator[](b), operator()<A>()
    Rewrite(rb"(operator(?:(?<=\.operator)(?:\[\]|->)(?=\()|(?<!\woperator)\(\)(?=<)))", as_name),
    # f(unsigned(a))
    Rewrite(
        rb"[( ](unsigned|signed|long|short)(?=[({]\w)",
        lambda word: b"int".rjust(len(word)),
        needs=rb"[({](?<=(?:gned|long|hort).)",
    ),
    # (a->*b)(), int A::*b
    Rewrite(rb"((?:->(?<=[\w)\]]->)|\.(?<=[\w)\]]\.))\*)(?=[\w(])", b"+", needs=rb"\*(?<=[>.]\*)"),
    Rewrite(rb"(?<![\w:])((?:\w++(?:<[\w, ]*>)?::)++)\*", needs=rb"::\*"),
    # new A*[2], int : 3;, {.a{1}}
    Rewrite(
        rb"new(?: *\([^()]*\))? +(?:const +)?[\w:]+ *(\*+)\["
        rb"|^[ \t]*+((?:(?:int|unsigned|char|long|short|\w+_t) *)+: *\d+;)",
        needs=rb"\*\[|: *\d+;",
    ),
    Rewrite(rb"[{,]\s*+(\.\w+)(?=\{)", needs=rb"\.\w++\{"),
    # decltype(a, b)
    Rewrite(rb"decltype(%b)" % PARENTHESES, Rewrite(rb"\A.|%b|<[^<>()]*>|(,)" % PARENTHESES, b"+")),
    # template <typename A = const B*>
    Rewrite(rb"typename(?: \w+)? = (const) \w+ ?(\*)(?=[,>])"),
    # template <typename A, B* = nullptr>, f<char(&)[3]>()
    Rewrite(rb"[\w>] ?(\*)(?=\s+=\s+(?:nullptr|0|NULL)\s*[,>)])|(\(&\)\[\w*\])(?=[,>])", needs=rb"\*\s+=\s|&\)\["),
    # void f(A) = delete;, outside a class
    Rewrite(rb"^\w.*\) *(= delete)(?=;)", needs=rb"= delete;"),
    # (a = b, c), which the grammar takes for a fold expression
    Rewrite(rb"(?<!\w)\(\w+ = (?:[^(){};,]++|%b)++(,)" % PARENTHESES, b"+", at_errors=True),
    # MATCHER(a, "b") {
    Rewrite(expanded(rb'^<capitals>\([\w, ]+(" *")\)(?=\s*\{)'), as_name, needs=CALL_AT_THE_MARGIN),
    # new const A(b), class LIB_API A<B> {
    Rewrite(
        expanded(rb"new +(const) |(?:class|struct) +(<macro>)(?= +\w+<)"),
        needs=rb"[wA-Z_](?:(?<=new) +const |(?<= .)\w*+ +\w+<)",
    ),
    # A(B c) LIB_LOCKS(c) : d(c) {
    Rewrite(
        expanded(rb"^[ \t]*+(?:explicit +)?<name><arguments>\s++(<macro><arguments>)(?=\s*: \w+[({])"),
        needs=rb": \w+[({]",
    ),
    # TEST(a, enum)
    Rewrite(expanded(rb"^<capitals>\(\w+, *(?!<name>)(\w+)\)(?= *\{)"), as_name, needs=CALL_AT_THE_MARGIN),
    # MOCK_METHOD(int, f, (int a), (const));
    Rewrite(rb"(MOCK_\w*METHOD\w*%b;)" % PARENTHESES),
    # Qt's sections, and its word for sending a signal
    Rewrite(
        rb"(?:public|protected|private) +(slots|Q_SLOTS) *:|^[ \t]*+(signals|Q_SIGNALS) *:",
        b"",
        b"public",
        needs=rb":(?<=[sS ]:)",
    ),
    Rewrite(rb"^[ \t]*+(emit|Q_EMIT)(?= +\w)", needs=rb"\n[ \t]*+(?:emit|Q_EMIT) "),
    # A header in C may use the keywords of C++ as names.
    Rewrite(rb"\*(template|new|class|namespace|private|public)(?=[,;)])", as_name),
    Rewrite(
        rb"[*\w] ?\b(template|new|class|this|delete|namespace|operator|private|public|try)(?= ?[,;)])",
        as_name,
        at_errors=True,
    ),
)

GAPS = (hide_misplaced_directives, end_own_macros, in_code(*EXTENSIONS, *_SYNTAX, *MACROS, loop_macros(at_errors=True)))
