"""Lists the valid Rust that the grammar rejects."""

from coresample.extract.languages.repairs import SQUARE_BRACKETS, Rewrite, as_name

GAPS = (
    # The tokens `~` and a lone `$` in a macro
    Rewrite(rb"(~+)"),
    Rewrite(rb"(\$)(?=[\s,;)\]}$])", at_errors=True),
    # unsafe extern { safe fn a(); unsafe static B: C; }
    Rewrite(rb"\b(safe(?= +(?:fn|static) +\w)|unsafe(?= +static +\w))"),
    # T: async Fn(), impl const A for B, const trait A, T: [const] A
    Rewrite(
        rb"(async)(?= +Fn(?:Mut|Once)?\()|(const)(?= +trait\b| +[\w:]+(?:<[^{};]{0,200}>)? +for\b)|(\[const\])(?= \w)"
    ),
    # let A { #[cfg(b)] b } = c, |#[a] b| c
    Rewrite(rb"(#%b)(?=\s*+(?:ref +|mut +)*\w+\s*[,}|:](?!:))" % SQUARE_BRACKETS, at_errors=True),
    # where (): A
    Rewrite(rb"(?:where|,)\s*+(\(\))(?=:)", as_name, at_errors=True),
    # struct A<T> where T: B;
    Rewrite(rb"struct +\w+<[^{}();]{0,200}>\s*(where\b[^{};]{0,500});"),
    # dyn 'static + A, for<'a> |b| c
    Rewrite(rb"dyn +('\w+ *\+)|(for<[\w', ]*>)(?= *(?:move *)?\|)"),
    # try!(a), str![a]
    Rewrite(rb"\b(try|str|char|bool|[iuf](?:8|16|32|64|128|size))!(?=[(\[{])", as_name),
    # trait A = B;
    Rewrite(rb"(trait)(?= +\w+(?:<[^{};=]{0,200}>)? *=)", b"type"),
    # The front matter of a script
    Rewrite(rb"\A(?:#!.*\n)?\s*+(---(?s:.*?)\n---+)$"),
)
