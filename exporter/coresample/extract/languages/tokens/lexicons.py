"""Tells the lexer what differs between languages. A language that is not listed gets the conventions of C."""

from typing import NamedTuple

_DOUBLE = r'"(?:[^"\\\n]++|\\.)*+"?'
_SINGLE = r"'(?:[^'\\\n]++|\\.)*+'?"
_LONG_DOUBLE = r'"(?:[^"\\]++|\\.)*+"?'
_LONG_SINGLE = r"'(?:[^'\\]++|\\.)*+'?"
_TRIPLE = r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?'
_ANY_TRIPLE = _TRIPLE + "|" + _TRIPLE.replace('"', "'")
# A quote also starts a lifetime in Rust, and an attribute in Ada.
_CHARACTER = r"'(?:[^'\\\n][\x80-\xbf]{0,3}|\\[^\n][\w{}]{0,9})'"
_REGEX = r"(?:(?<=[(=,:!&|])|(?<=[=,:&|n] ))/(?![/*>\s])(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}+\]){1,400}+/"
_HEREDOC = r"""(?:<<[~-]|<<<)['"]?[A-Z_]++.*?(?:\n[ \t]*+[A-Z_]++(?=[;,)]*+\n)|\Z)"""
_LINE = r"[^\n]*+"
_COLON_KEY = r"[({,]\s*+[a-zA-Z_]\w*+(?=\s*+:(?![:=]))"
_EQUALS_KEY = r"[(,]\s*+[a-zA-Z_]\w*+(?=\s*+=(?![=>]))"
_C_CONTROL = "if else for while do switch case break continue return try catch finally throw goto"


class Lexicon(NamedTuple):
    family: str
    imports: str
    """A pattern for an import or a package's header, from the start of a line."""
    words: str
    """The reserved words besides `control`. Any other word counts as a name, which a copy may change."""
    control: str = _C_CONTROL
    strings: str = f"{_DOUBLE}|{_SINGLE}"
    prefixed: str = ""
    """A pattern for the strings that start with a letter, which would otherwise be read as a name."""
    keys: str = ""
    """A pattern for the name of an argument or a field, which keeps its name when a variable is renamed."""
    members: str = r"\.\s*+[a-zA-Z_#]\w*+"
    docstring: str = ""
    ignores_case: bool = False


_JAVASCRIPT = Lexicon(
    "javascript",
    r"""(?:import|export(?=\s*+(?:type\s*+)?[{*]))\b[\w\s{},*$]{0,5000}+["'][^\n"']*+["']|["']use \w+["']"""
    r"""|(?:const|let|var)\b[\w\s{},:$]{1,2000}+=\s*+require\([^\n()]*+\)""",
    "class const default delete export extends function in instanceof let new super this typeof var void",
    f"{_C_CONTROL} await yield",
    rf"{_DOUBLE}|{_SINGLE}|`(?:[^`\\]++|\\.)*+`?|{_REGEX}",
    keys=rf"""{_COLON_KEY}|[a-zA-Z_]\w*+\s*+=(?=\s*+[{{"'])""",
)
_C = Lexicon(
    "c",
    rf"#[ \t]*+(?:include|import|pragma once){_LINE}|using namespace{_LINE}",
    "char const default double enum extern float int long short signed sizeof static struct typedef union unsigned "
    "void class namespace template typename",
    strings=f"{_DOUBLE}|{_CHARACTER}",
    prefixed=r'R"\w{0,16}\(.*?(?:\)\w{0,16}"|\Z)',
    members=r"(?:\.|->)\s*+[a-zA-Z_]\w*+",
)
_LEXICONS = {
    "python": Lexicon(
        "python",
        r"(?:from[ \t]++[\w.]++[ \t]++)?import\b[ \t]*+(?:\([^()]*+\)|(?:[^\n\\]++|\\.)*+)",
        "as async class def del from global in is lambda nonlocal pass",
        "if elif else for while break continue return try except finally raise with yield await assert and or not",
        f"{_ANY_TRIPLE}|{_DOUBLE}|{_SINGLE}",
        prefixed=f"[rbfutRBFU][rbfutRBFU]?+(?:{_ANY_TRIPLE}|{_DOUBLE}|{_SINGLE})",
        keys=_EQUALS_KEY,
        docstring=rf"[rRuU]?(?:{_ANY_TRIPLE})",
    ),
    "javascript": _JAVASCRIPT,
    "typescript": _JAVASCRIPT,
    "go": Lexicon(
        "go",
        rf"import\s*+\([^()]*+\)|(?:import|package)\b{_LINE}",
        "chan const default func interface map struct type var",
        "if else for range switch select case break continue return defer go goto fallthrough",
        f"{_DOUBLE}|{_SINGLE}|`[^`]*+`?",
        keys=_COLON_KEY,
    ),
    "rust": Lexicon(
        "rust",
        r"(?:pub(?:\([\w :]*+\))?\s++)?(?:use\s[\w\s:{},*#]*+|(?:mod|extern crate)\s++\w++\s*+;)",
        "as async const dyn enum fn impl in let mod move mut pub ref static struct trait type unsafe where",
        "if else for while loop match break continue return",
        f"{_LONG_DOUBLE}|{_CHARACTER}",
        prefixed=r'b?r(?:"[^"]*+"?|#++".*?(?:"#++|\Z))',
        keys=_COLON_KEY,
    ),
    "java": Lexicon(
        "java",
        rf"(?:import|package)\s{_LINE}",
        "abstract class default enum extends final implements instanceof interface new private protected public "
        "static super synchronized this throws void",
        strings=f"{_TRIPLE}|{_DOUBLE}|{_SINGLE}",
    ),
    "kotlin": Lexicon(
        "kotlin",
        rf"(?:import|package)\s{_LINE}",
        "as class fun in interface is object super this typealias val var",
        "if else for while do when break continue return try catch finally throw",
        rf'""".*?(?:"{{3,}}|\Z)|{_DOUBLE}|{_SINGLE}',
        keys=_EQUALS_KEY,
    ),
    "c": _C,
    "cpp": _C,
    "csharp": Lexicon(
        "csharp",
        rf"(?:global\s++)?using\s++(?:static\s++)?[\w.]++\s*+[;=]{_LINE}|namespace\s++[\w.]++|#(?:end)?region{_LINE}",
        "abstract as base class const default enum in interface internal is new out override private protected "
        "public readonly ref sealed static struct this typeof using virtual void",
        f"{_C_CONTROL} foreach lock await",
        rf'""".*?(?:"{{3,}}|\Z)|@\$?"(?:[^"]++|"")*+"?|{_DOUBLE}|{_SINGLE}',
        keys=_COLON_KEY,
    ),
    "ruby": Lexicon(
        "ruby",
        rf"require(?:_relative)?[ (]{_LINE}",
        "alias class def end in module self super then",
        "if elsif else unless for while until case when do break next return begin rescue ensure raise yield and or",
        f"{_DOUBLE}|{_SINGLE}|{_HEREDOC}",
        keys=_COLON_KEY,
        members=r"(?:\.\s*+|@|:)[a-zA-Z_]\w*+",
    ),
    "php": Lexicon(
        "php",
        rf"use\s[\w\s\\{{}},]*+;|(?:<\?php|namespace\s|declare\b|(?:require|include)(?:_once)?\b){_LINE}",
        "abstract as class const default echo extends final fn function implements instanceof interface new private "
        "protected public static trait use",
        f"{_C_CONTROL} elseif foreach match yield",
        f"{_LONG_DOUBLE}|{_LONG_SINGLE}|{_HEREDOC}",
        members=r"->\s*+[a-zA-Z_]\w*+",
    ),
    "swift": Lexicon(
        "swift",
        rf"(?:@\w++\s++)?import\s{_LINE}",
        "as class default enum extension func in init is let private protocol public self static struct var where",
        "if else for while repeat do switch case break continue return try catch throw guard defer await",
        f"{_TRIPLE}|{_DOUBLE}",
        keys=_COLON_KEY,
    ),
    "ada": Lexicon(
        "ada",
        r"(?:with|use)\s[\w\s.,]{1,2000}+;",
        "begin body constant declare end function in is new of out package procedure record then type with",
        "if elsif else for while loop case when exit return raise exception and or not",
        rf'"[^"\n]*+"?|{_CHARACTER}',
        ignores_case=True,
    ),
}


def lexicon_of(language: str) -> Lexicon:
    return _LEXICONS.get(language) or _C._replace(family=language)
