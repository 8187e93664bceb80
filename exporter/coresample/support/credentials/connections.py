"""Finds the secrets in URLs, connection strings and authorization headers.

The surrounding syntax identifies these as secrets, so a password there need not look random.
"""

import binascii
from collections.abc import Iterator

from coresample.support.credentials.providers import webhook_secret
from coresample.support.credentials.text_search import Span, Text, compiled
from coresample.support.credentials.values import RANDOM, is_placeholder, is_random, randomness, without_templates

_HOST = r"(?=[\w\[$%{<#/(…]|[\"'`]|\Z|\0)"
_USER = r"(?:[$#]?\{[^{}\s\0]{0,80}\}|<[\w -]{1,40}>|\[masked(?: \d+)?\]|[^\s\0/?#:\"`<>\[\]{}\\]){0,200}+"
# The password runs to the last @ before the path. One that holds a slash, which is not valid but common, is tried next.
_USER_AND_PASSWORD = (
    rf"(?P<user>{_USER}):(?P<password>(?!'|\d{{2,5}}[?#]\w{{1,40}}=)[^\s\0/\"`\\]{{1,1000}}(?=@)(?<!',)"
    rf"|(?![\d$%{{<#*:]|(?i:port)\b)[^\s\0/\"'`\\@]{{1,100}}/[^\s\0\"'`\\@]{{0,100}}(?<!/)(?=@[\w.-]+[:/.]))@{_HOST}"
)
# Before a host without a dot, a slash may also start a path that holds an @. The password must then be random.
_RANDOM_PASSWORD_WITH_SLASH = rf"{_USER}:((?!\d{{1,5}}/)[\w+=-]{{1,100}}+/[\w+=/-]{{0,100}}+)@\w"
_USER_ALONE = r"([\w.~%+=-]{16,1000}+):?@"
_ADDRESS_AFTER_PASSWORD = r"[\w.-]{1,64}:(?!//)([^\s\0\"'`]{1,100})$"
_ORACLE = r"(?i)jdbc:oracle:\w{1,8}:[\w$]{1,64}/([^\s\0\"'`@]{1,100})@"
_SQL_USER = r"""(?i)identified (?:with \w{1,40} )?by \\?'([^\s\0"'\\]{1,200})\\?'"""
_CURL_USER = r"""(?<=\s)(?:-u|--user|--proxy-user)[ =]\\?["']?[^\s\0:"']{0,100}:([^\s\0"'`\\]{1,200})"""

_OPTION_VALUE = r"""\\?["']?([^\s\0"'`\\;|)-][^\s\0"'`\\;|)]{0,200})"""
# The options are searched only within their own command, because `-p` is a port or a flag in most others.
_REST_OF_COMMAND = r"(?:[^\n\0\\;|&]|\\\r?\n?){0,400}"
_PASSWORD_OPTIONS = (
    (b"m(?:ysql(?:dump|admin|import)?|ariadb(?:-dump)?) ", rf"(?<=\s)-p{_OPTION_VALUE}"),
    (b"l(?:(?<=docker l)|(?<=podman l)|(?<=registry l))ogin ", rf"(?<=\s)-p[ =]{_OPTION_VALUE}"),
    (b"sshpass -p", rf"(?<=sshpass )-p ?{_OPTION_VALUE}"),
)
_PASSWORD_FIELD = r"(?i)(?:pass(?:word|wd)|pwd)=(?:'([^'\s\0;+,]{1,200})'|([^\s\0;&\"'`\\<]{1,200}))"
_FIELD_TO_SEMICOLON = r"""[^\n\0;"'`\\<]{1,100}(?=;)"""
_OTHER_FIELD = (
    r"(?i)(?:^|[;\"'`>=\s])(?:server|data source|host|hostname|database|initial catalog|user id|uid|user|username|dsn"
    r"|driver|dbname|port|ssl|abortConnect|sslmode)=[^\s,;]"
)
_HEADER_VALUE = r"(?i:bearer|basic)(?: |%20)([\w.~+/-]{8,}+=?=?)"


def connection_secrets(text: Text) -> Iterator[Span]:
    yield from _in_urls(text)
    yield from _in_other_addresses(text)
    yield from _in_command_options(text)
    yield from _in_password_fields(text)
    yield from _in_headers(text)


def _in_urls(text: Text) -> Iterator[Span]:
    for offset in text.offsets(rb":(?://|\\/\\/)"):
        start = offset + (3 if text.value[offset + 1] == "/" else 5)
        if webhook := webhook_secret(text, start):
            yield webhook
        if text.value.find("@", start, start + 1200) < 0:
            continue
        if (user := compiled(_USER_ALONE).match(text.value, start)) and is_random(user[1]):
            yield user.span(1)
        elif found := compiled(_USER_AND_PASSWORD).match(text.value, start):
            if len(found["user"]) >= 20 and randomness(without_templates(found["user"])) >= 1.5 * RANDOM:
                yield found.span("user")
            if not is_placeholder(found["password"]) and found["password"] != "x-oauth-basic":
                yield found.span("password")
        elif (found := compiled(_RANDOM_PASSWORD_WITH_SLASH).match(text.value, start)) and is_random(found[1]):
            yield found.span(1)


def _in_other_addresses(text: Text) -> Iterator[Span]:
    """Find the passwords in addresses for Go's MySQL driver and Oracle's JDBC driver, in SQL and in curl's options."""
    for offset in text.offsets(rb"@(?:tcp|unix)\("):
        found = compiled(_ADDRESS_AFTER_PASSWORD).search(text.line_before(offset, 170))
        if found and not is_placeholder(found[1]):
            yield offset - len(found[1]), offset
    for offset in text.offsets(b"jdbc:oracle:"):
        if (found := compiled(_ORACLE).match(text.value, offset)) and not is_placeholder(found[1]):
            yield found.span(1)
    for offset in text.offsets(b"identified "):
        if (found := compiled(_SQL_USER).match(text.value, offset)) and not is_placeholder(found[1]):
            yield found.span(1)
    for offset in text.offsets(b"curl "):
        command = compiled(r"(?:[^\n\0\\]|\\\r?\n?){0,400}").match(text.value, offset)
        found = command and compiled(_CURL_USER).search(text.value, offset, command.end())
        if found and not is_placeholder(found[1]):
            yield found.span(1)


def _in_command_options(text: Text) -> Iterator[Span]:
    """Find the passwords that MySQL's clients, registry logins and sshpass take as `-p`."""
    for program, option in _PASSWORD_OPTIONS:
        for offset in text.offsets(program):
            command = compiled(_REST_OF_COMMAND).match(text.value, offset)
            found = command and compiled(option).search(text.value, offset, command.end())
            if found and _is_password(found[1]):
                yield (compiled(option).match(text.value, found.start()) or found).span(1)


def _is_password(value: str) -> bool:
    """Rule out placeholders, and the ports that Docker publishes, as in `--name mysql -p3306:3306`."""
    is_port = compiled(r"[\d.]*:?\d*:\d+(?:/\w+)?|\d{2,5}").fullmatch(value)
    return not is_port and not is_placeholder(value)


def _in_password_fields(text: Text) -> Iterator[Span]:
    """Find `password=...` in a query string, or among the other fields of a connection string."""
    for offset in text.offsets(b"p(?:assword|asswd|wd)="):
        found = compiled(_PASSWORD_FIELD).match(text.value, offset)
        if not found or not found.lastindex or is_placeholder(value := found[found.lastindex]):
            continue
        before, after = text.line_before(offset, 200), text.line_after(found.end(), 200)
        start, end = found.span(found.lastindex)
        if compiled(r"(?:[?&]|&amp;)\w{0,20}$").search(before):
            yield start, start + len(value.rstrip(").,"))
        elif _is_in_connection_string(before, value, after):
            whole = before.endswith(";") and compiled(_FIELD_TO_SEMICOLON).match(text.value, start)
            yield start, whole.end() if whole else end


def _is_in_connection_string(before: str, value: str, after: str) -> bool:
    if not compiled(_OTHER_FIELD).search(f"{before} {after}") and "jdbc:" not in before:
        return False
    if before.rstrip().endswith(";") or (after.startswith(";") and after[1:].lstrip()[:1].isalpha()):
        return True
    # Keyword arguments look much like fields, but commas separate them.
    return bool(compiled(r"\w=[^\s,(]+ $|\w=\w+,$|:\d+,$").search(before)) and not compiled(r"[()]|,$").search(value)


def _in_headers(text: Text) -> Iterator[Span]:
    for offset in text.offsets(b"b(?:earer|asic)[ %]"):
        found = compiled(_HEADER_VALUE).match(text.value, offset)
        if not found:
            continue
        value = found[1].rstrip(".")
        is_bearer = found[0].lower().startswith("bearer")
        if (len(value) >= 12 and is_random(value)) if is_bearer else _encodes_a_password(value):
            yield found.start(1), found.start(1) + len(value)


def _encodes_a_password(value: str) -> bool:
    try:
        decoded = binascii.a2b_base64(value + "==").decode()
    except ValueError:
        return False
    return ":" in decoded and decoded.isprintable()
