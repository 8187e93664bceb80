"""Finds random values that are assigned to names such as `secret`, `token`, `password` and `api_key`.

The search starts from each keyword in the text. It reads on to a value by the patterns below, which cover the syntax
of many languages at once, and only then judges the whole name and the value.
"""

import re
from collections.abc import Iterator

from coresample.support.credentials.names import KEYWORDS, NameKind, kind_of_name
from coresample.support.credentials.text_search import Span, Text, compiled
from coresample.support.credentials.values import RANDOM, is_placeholder, is_random, randomness, without_templates

_QUOTE = r"""(?:\\{0,3}["'`]|&quot;)"""
# A line break may be an escape in a string, or the end of one of a notebook's lines.
_GAP = r"""(?:[ \t]{0,200}+(?:\\?\r?\n|\\n(?:",\r?\n\ *+")?)){0,2}+[ \t]{0,200}+"""
_NAME_END = rf"(?:{_QUOTE}|\*\*)?+(?:[ ]?[\])]){{0,2}}+"
_TYPE = r"""(?:
    [?!]?[ ]{0,40}:[\w \[\]<>|&.,?'*();]{1,60}?(?=:?=)   # `: str`, and Ada's `: constant String`
  | [ ]{1,40}[\w\[\]*.]{1,20}(?=[ ]+=)                   # Go's `string`
  | \[\w{0,20}\] | [ ]\{[ \w;]{1,40}\}                   # C's arrays and C#'s properties
)"""
_OPERATOR = r"(?:[!=]==?|=>|:[=-]|[:?+]?=|:(?!:)\*{0,2}|\|\|=?|\?\?=?|\?:|<-|->|%3D|(?:or|to|is|eq)\b)"
_OPERAND = r"""[\w$@.:?!>-]{1,80}+(?:[(\[][^()\[\]\n\0]{0,80}+[)\]])?+"""
_WRAPPER = rf"""(?:
    {_OPERAND}{_GAP}(?:\|\||\?\?|\?:|or\b)               # a value with a fallback
  | (?:new[ ])?+(?:\[\])?+[\w$@.:!&<>]{{0,60}}+(?:\(\)\.\w{{1,40}}+){{0,3}}+
    [(\[{{]                                              # a call or a bracket, and perhaps a first argument
    (?:{_GAP}{_QUOTE}[A-Za-z_][A-Za-z_.:@-]{{0,60}}+\d?{_QUOTE}(?:,|\)[ ]?\{{))?+
  | (?:default|value|defaultValue)[ ]?[=:]
){_GAP}"""
_SCHEME = r"(?:(?i:bearer|basic|token|bot|api-?key|key|oauth|ntlm|negotiate|ssws|splunk|client-id)[ ])?"
_LITERAL = rf"""
    (?:[bBrRuUfLN@$]|u8|br|rb|r\#)?(?P<quote>{_QUOTE})(?:(?P=quote){{2}}\s{{0,80}})?{_SCHEME}
    (?P<quoted>(?:(?!(?P=quote))(?:[^\s\0\\]|\\[^\snr\0])){{8,}}+)(?=(?P=quote)|\\?[\r\n\0]|\\[nr]|\\?\Z)
"""
_BARE_CHARACTER = r"""[^\s\0"'`\\]"""
# Only the start of an unquoted value is judged, so that a line of many assignments is not read many times over.
_LONGEST_JUDGED = 200
_BARE = rf"{_SCHEME}(?P<bare>{_BARE_CHARACTER}{{8,{_LONGEST_JUDGED}}}+)"
_VALUE_FIELD = rf"""
    {_QUOTE}?,?{_GAP}(?:\{{{_GAP})?{_QUOTE}?(?i:value|default){_QUOTE}?[ ]{{0,40}}[=:]
  | </\w{{1,10}}>{_GAP}<(?:string|value)>
"""

_ASSIGNMENT = rf"""(?x)
    (?P<name>[\w.-]{{1,60}}+)
    (?:
        (?P<element> (?:"[^<>\n\0]{{0,80}})?>(?:<!\[CDATA\[)? ) {_GAP}
      | (?:{_VALUE_FIELD}) {_GAP}
      | {_NAME_END} {_TYPE}? [ \t]{{0,80}}+ {_OPERATOR} (?:[ ][&!]!?\w{{1,40}}(?=[ ]))?
        (?:[ ][|>][+-]?(?=\r?\n))? {_GAP} (?P<item>(?<=\s)-[ ])?
        (?P<wrapped>(?:{_WRAPPER}){{1,3}})?
      | (?P<argument> {_QUOTE}?[ ]?, | [ ]?\{{ | \((?:{_QUOTE}[A-Za-z_.@-]{{1,60}}+{_QUOTE},)?
          | {_QUOTE}\)[ ]?\{{ | \(\)[ ]?(?:[:{{]|->[ ]\w+:){_GAP}return[ ] ) {_GAP}
        (?:default(?:Value)?[ ]?[=:][ ]?)? (?=[\w@$]{{0,2}}{_QUOTE})
      | (?P<cell> {_NAME_END} [ ]{{0,80}}+ \| [ ]{{0,80}}+ )
      | (?P<spaced> {_QUOTE}?[ \t]{{1,80}}+ )
    )
    (?:{_LITERAL}|(?(wrapped)(?!)){_BARE})
"""
_CONTINUATION = rf"(?x){_QUOTE}{_GAP}[+,.&]?{_GAP}{_LITERAL}"
_NEXT_ITEM = rf"""(?x){_BARE_CHARACTER}*+["']?\r?\n[ ]{{0,200}}+-[ ]["']?(?P<value>{_BARE_CHARACTER}{{8,}}+)"""
_COMPARED_NAME = r"""(?:==? ?|quals\()[\w$@.>-]{0,60}?(?:[\[(]["'])?([\w-]{1,60}+)(?![.\[(-])"""

_PLAIN_VALUE = r"(?a)(?![!@#$^*])(?>[\w+/=.~%:!@#$^*-]*[\w+/=~!@#$^*-])(?![(\[{]|(?u:\w))"
# A space may put any word after "token" in prose, and the next setting after `TOKEN=secret` in a command.
_WORD_OR_SETTING = r"[A-Z]?[a-z]+|[\w.-]+=[^=].*"
_LINE_START = r"[\s#>-]*(?:(?:export|ENV|ARG|set|e) )?"
_LINE_END = r"[ \t]*(?:[\r\n\0]|\Z)|[ \t]+[#\\]"
_EXPRESSION = r"[\w$@.:!&*>-]*[(\[{].*[)\]},;(\[{:]|[\w$.]+[,;)]+"
_COMPLEX_PASSWORD = r"(?![&*@$!])(?=.*[A-Za-z])(?=.*\d)(?=.*[!#$%&*@^?])[^()\[\]{},=]{8,40}$"
_NOT_A_SECRET = (
    r"(?i)[a-z][a-z0-9+.-]{1,20}://|(?:sha\d{1,3}|md5|h1)[-:]|(?:data|arn|urn):|0x[0-9a-f]{40}$|\.{1,2}/|~/|\$2[aby]\$|\$argon2"
    r"|pk_(?:live|test)_|.*\.(?:js|json|png|svg|pem|txt|html|css|ya?ml|key)$|.*\\[uxdswp]|.*\[(?:a-z|0-9)|.*\$\{\w+\}/|.*\(\?:|(?:\w{2,8},){2,}\w+$"
)


def assigned_secrets(text: Text) -> Iterator[Span]:
    for keyword in KEYWORDS:
        read_to = 0
        for offset in text.offsets(keyword):
            if offset < read_to:
                continue
            if found := compiled(_ASSIGNMENT).match(text.value, offset):
                for span in _secrets_of(text, found):
                    yield span
                    read_to = max(read_to, span[1])
    yield from _compared_secrets(text)


def _compared_secrets(text: Text) -> Iterator[Span]:
    """Find the strings that come before their name, as in `"…" == token` and `"…".equals(token)`."""
    for keywords in (rb"""=(?:(?<=["'] [!=]=)|(?<=["'][!=]=))""", rb"""q(?<=["']\.eq)uals\("""):
        for offset in text.offsets(keywords):
            name = compiled(_COMPARED_NAME).match(text.value, offset)
            kind = name and kind_of_name(name[1])
            if not kind:
                continue
            end = offset - len(text.line_before(offset, 3).rpartition('"')[2].rpartition("'")[2]) - 1
            start = text.value.rfind(text.value[end], 0, end) + 1
            value = start and compiled(r"[^\s\0]+").fullmatch(text.value, start, end)
            if value and _is_secret(value[0], kind):
                yield start, end


def _secrets_of(text: Text, found: re.Match[str]) -> Iterator[Span]:
    value = found["quoted"] or found["bare"]
    # Most values are variables, and this test is far cheaper than the ones below.
    if (
        value.isidentifier()
        and value.islower()
        and "_" in value
        and not (found["item"] or compiled(r"\d").search(value))
    ):
        return
    before = text.line_before(found.start(), 80)
    name_start = compiled(r"[\w.-]*+").match(before[::-1])
    lead = name_start[0][::-1] if name_start else ""
    before = before.removesuffix(lead)
    name = lead + found["name"]
    if name.lower() == "key" and before.lower().endswith(("api ", "secret ", "access ", "private ", "license ")):
        name = "api_key"
    kind = kind_of_name(name)
    if kind is None or not _syntax_fits(kind, found, before) or _value_is_on_unrelated_line(text, found):
        return
    if found["item"] and text.value[found.end("name") : found.start("item")].rstrip().endswith(":"):
        yield from _later_items(text, found.end(), kind)
    if found["quoted"]:
        if _is_secret(value, kind):
            yield found.span("quoted")
            yield from _continuations(text, found.end(), kind)
        return
    if found["spaced"] and compiled(_WORD_OR_SETTING).fullmatch(value):
        return
    pattern = _bare_value_pattern(text, found, before, name)
    judged = compiled(pattern).match(text.value, *found.span("bare"))
    if judged and _is_secret(judged[0], kind):
        yield (compiled(pattern).match(text.value, judged.start()) or judged).span()


def _syntax_fits(kind: NameKind, found: re.Match[str], before: str) -> bool:
    """Return whether the syntax around a name of this kind gives it a value. `before` is the line up to the name."""
    if found["cell"] and not before.lstrip().startswith("|"):
        return False  # Outside a Markdown table, a bar is an operator or a pipe.
    if kind is NameKind.KEY:
        return not (found["argument"] or found["spaced"] or found["cell"])
    return kind is not NameKind.QUERY_PARAMETER or before.endswith(("?", "&", ";"))


def _later_items(text: Text, offset: int, kind: NameKind) -> Iterator[Span]:
    """Yield the secrets among the items of a YAML list that follow its first one."""
    # An item that ends in a colon starts a list of its own. Stopping there keeps the search linear.
    while (found := compiled(_NEXT_ITEM).match(text.value, offset)) and not found["value"].endswith(":"):
        if _is_secret(found["value"], kind):
            yield found.span("value")
        offset = found.end()


def _value_is_on_unrelated_line(text: Text, found: re.Match[str]) -> bool:
    """Recognise the line after an empty setting such as `TOKEN=`, or after base64 that happens to end in `pw==`."""
    between = text.value[found.end("name") : found.start("quoted" if found["quoted"] else "bare")]
    if "\n" not in between or found["element"]:
        return False
    if found["quoted"]:
        return between.startswith("==")
    return "\\\n" not in between and (between.startswith("=") or between.endswith("\n"))


def _bare_value_pattern(text: Text, found: re.Match[str], before: str, name: str) -> str:
    """Decide where an unquoted value ends. Punctuation is part of it only where it fills its line, as in `.env`."""
    if found["element"]:
        return r"(?:(?!\]\]>)[^\s\0<])+"
    if found["spaced"] or not compiled(_LINE_START).fullmatch(before):
        return _PLAIN_VALUE
    if len(found["bare"]) < _LONGEST_JUDGED and not compiled(_LINE_END).match(text.value, found.end()):
        return _PLAIN_VALUE
    is_setting = name.isupper() and text.value[found.start("bare") - 1] == "=" and found["bare"][-1] not in ",)"
    return f"{_BARE_CHARACTER}+" if is_setting or not compiled(_EXPRESSION).fullmatch(found["bare"]) else _PLAIN_VALUE


def _continuations(text: Text, offset: int, kind: NameKind) -> Iterator[Span]:
    """Yield the strings that are concatenated to a secret, or follow it in a list."""
    while (found := compiled(_CONTINUATION).match(text.value, offset)) and _is_secret(found["quoted"], kind):
        yield found.span("quoted")
        offset = found.end()


def _is_secret(value: str, kind: NameKind) -> bool:
    value = value[:_LONGEST_JUDGED]
    if len(value) < (8 if kind is NameKind.PASSWORD else 12):
        return False
    literal = without_templates(value)
    if kind is NameKind.KEY:
        # Ids are short, and hashes have letters of one case.
        likely = len(value) >= 24 and value not in (value.lower(), value.upper()) and randomness(literal) >= 2 * RANDOM
    elif kind is NameKind.PASSWORD and compiled(_COMPLEX_PASSWORD).match(literal):
        likely = True
    else:
        likely = is_random(literal)
    return likely and not compiled(_NOT_A_SECRET).match(value) and not is_placeholder(value)
