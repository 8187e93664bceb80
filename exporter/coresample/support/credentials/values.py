"""Distinguishes random values from words, and real values from templates and placeholders."""

from functools import cache
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase, digits

from coresample.support.credentials.text_search import compiled

RANDOM = 10.0
"""The randomness of about ten generated characters. Nearly all identifiers, words and paths stay below it."""

_LONGEST_SCORED = 200
_SYMBOLS = "!#$%&*+=?@^~()[]{}<>|;"

# Each entry has a letter and the letters that often follow it in English words. These pairs make up 96% of the letter
# pairs in code and documentation, and 40% of those in random text.
_COMMON_PAIRS = (
    "a:bcdgiklmnprstuvwxy b:aeijlorsuy c:acehiklmorstu d:adeilorsu e:abcdefgilmnopqrstvwxy f:aefilorstu g:aehilnorsu "
    "h:aeiort i:abcdefglmnoprstvxz j:e k:eis l:adefilopstuy m:abeimopsu n:acdefgiklnopstuvx o:abcdfgiklmnoprstuvw "
    "p:aehiloprstuy q:u r:acdefgiklmnorstuvy s:acehilopstuy t:acdehilmoprstuwy u:abcdefgilmnprst v:aei w:aehinors "
    "x:ceipt y:pst z:e"
)

_HEXADECIMAL = r"(?=[a-fA-F]*\d)(?=\d*[a-fA-F])[0-9a-fA-F]{16,}"
_NAME = r"[A-Za-z_-]+|[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+"
_TEMPLATE = (
    r"[$#%]\{[^{}]{0,80}\}|\{\{[^{}]{0,80}\}\}|\{[\w.:!()\[\]'\"-]{0,80}\}|[$\\]\([^()]{0,80}\)|<[\w .:-]{1,80}>"
    r"|%\(\w{1,80}\)s|\[[A-Za-z_ -]{1,80}\]"
)
_PLACEHOLDER = (
    r"(?i:your[_-]?(?:pass(?:word|wd)?|pwd?|token|(?:api[_-]?)?key)"
    r"(?:[_-]?here)?|your[_-][a-z_-]+|redacted|filtered|hidden|null|none|nil|true|false|undefined|x+)"
    r"|[\W_]*|(?:\$+(?:env:)?[A-Za-z_]\w*(?:(?:\.|->)\w+)*|\$\d|%\w+%|%(?:\d\$|\[\d\])?[-+#]?[svdqr@]|:[a-z_]+|@\w+@)+"
    r"|__[A-Z_]+__|(?:[A-Z_]+_)?(?:PASS(?:WORD)?|TOKEN|SECRET|KEY|PAT)"
)
_TEMPLATE_START = r"[$#%]?\{[{%]?\s*[\w.$(]*$|[$#]\{\w|\{\{|\$\(|\\\(|<[%?]|<[A-Za-z_-]*$|\[masked"


def is_placeholder(value: str) -> bool:
    """Return whether a value only stands for a secret, as `${PASSWORD}`, `%s`, `<password>` and `****` do."""
    return bool(compiled(_PLACEHOLDER).fullmatch(without_templates(value)) or compiled(_TEMPLATE_START).match(value))


def without_templates(value: str) -> str:
    return compiled(_TEMPLATE).sub("", value)


def is_random(value: str) -> bool:
    """Return whether a value looks generated, given that its context already suggests a secret."""
    if compiled(_HEXADECIMAL).fullmatch(value):
        return True
    # A name can hold a few abbreviations that look random, as `PBKDF2PasswordHasher` does, so long values need more.
    needed = min(max(0.55 * RANDOM, 0.28 * len(value)), 1.6 * RANDOM)
    if compiled(_NAME).fullmatch(value):
        needed = max(needed, 0.8 * RANDOM)
    return randomness(value) >= needed


def randomness(value: str) -> float:
    """Score the stretch of a value that looks least like words. A generated character adds about 1.

    Each pair of neighbouring characters has a score that is positive if it is likelier in random text than in
    words. The result is the greatest sum over consecutive pairs, so a readable prefix does not hide a random rest.
    Shannon entropy cannot do this job: a long identifier has as many different characters as a key.
    """
    scores = _pair_scores()
    best = current = 0.0
    for pair in pairwise(value[:_LONGEST_SCORED]):
        current += scores.get(pair, 0.0)
        if current < 0:
            current = 0.0
        elif current > best:
            best = current
    return best


@cache
def _pair_scores() -> dict[tuple[str, str], float]:
    followers = {entry[0]: entry[2:] for entry in _COMMON_PAIRS.split()}
    scores = {(first, second): 0.4 for first in digits for second in digits}
    for first in ascii_lowercase:
        for second in ascii_lowercase:
            score = -1.0 if second in followers[first] else 0.0 if first == second else 1.7
            scores[first, second] = scores[first.upper(), second] = scores[first.upper(), second.upper()] = score
            scores[first, second.upper()] = 1.5
    for letter in ascii_lowercase + ascii_uppercase:
        for digit in digits:
            scores[letter, digit] = scores[digit, letter] = 1.5
        for separator in "_-./:":
            scores[letter, separator] = -0.5
    for symbol in _SYMBOLS:
        for other in ascii_lowercase + ascii_uppercase + digits + _SYMBOLS.replace(symbol, ""):
            scores[symbol, other] = scores[other, symbol] = 0.8
    return scores
