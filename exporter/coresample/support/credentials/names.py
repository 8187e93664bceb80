"""Decides from a name whether its value may be a secret."""

from enum import Enum, auto
from functools import lru_cache

from coresample.support.credentials.text_search import compiled

KEYWORDS = (
    b"k(?:ey|en(?<=token))",
    b"s(?:ecret|alt|ig(?=(?:nature)?=))",
    b"p(?:ass|w|at(?![a-z]))",
    b"auth(?!or[^i])",
    b"cred",
)
"""Patterns for the keywords, one of which occurs in every secret's name. `token` is found by its last three letters."""


class NameKind(Enum):
    PASSWORD = auto()
    SECRET = auto()
    KEY = auto()
    """A name such as `key` or `storage_key`, which holds an id or a hash as often as a secret."""
    QUERY_PARAMETER = auto()
    """A name such as `sig`, which indicates a secret only in a URL's query string."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_PASSWORD = (
    r"[a-z]*(?:password|passwd|passphrase|passcode|pwd)s?|pw"
    r"|(?:db|store|key|ssh|user|admin|smtp|require|root|mysql|pg)?pass"
)
_SECRET = (
    r"[a-z]*(?:secret|token|credential)s?|creds?|(?:o|basic|master)?auth|authorization|authentication|salt|pat"
    r"|(?:secret[a-z]*|api|access|private|app|auth|master|license|account|signing|encryption|aes|priv)keys?"
)
_FILE_NAME = r".*\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|php|cs|kt|swift|[ch](?:pp)?|json|html|css|png|svg|txt|ya?ml|xml)"

# After a keyword, these words show that the value only describes a secret, as in `token_url` and `password_hash`.
_DESCRIBING = _words(
    "id ids uuid guid sid name names type types kind url uri endpoint path file filename dir hash hashed digest sha "
    "md checksum fingerprint thumbprint etag commit revision ref version arn label pattern regex regexp re format "
    "prefix suffix chars charset characters alphabet address addr contract length size count index field class "
    "manager identity hasher hashers encoder image icon domain host user username provider policy algorithm "
    "algorithms public pub"
)
# These words have other meanings at the start or in the middle of a name, as in `oauth_state` and `pass_through`.
_ONLY_AS_LAST_WORD = _words("pass pw pat oauth authentication")

# The word before `token` or `key` says what it is for. A word that is in none of these lists leaves it a secret.
_HARMLESS_TOKENS = _words("page next continuation cancellation pagination cursor idempotency design css lexer")
_HARMLESS_KEYS = _words(
    "cache cached public pub publishable foreign sort partition row idempotency dedup translation locale lookup hot "
    "short index site page next cursor css react item issue etag shard entity record document spreadsheet lock "
    "unique composite parent"
)
_DOUBTFUL_KEYS = _words(
    "primary storage object s message map host gpg pgp node project file blob content hash routing asset resource "
    "bucket group attachment upload release"
)
_SECRET_KEYS = _words("api secret access private app auth master license signing encryption aes hmac jwt")


@lru_cache(maxsize=4096)
def kind_of_name(name: str) -> NameKind | None:
    """Classify a name by its last keyword and the words around that."""
    if compiled(_FILE_NAME).fullmatch(name):
        return None
    words = [word.lower() for word in compiled(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])").findall(name)]
    if words[-1:] in (["sig"], ["signature"]):
        return NameKind.QUERY_PARAMETER
    for index in reversed(range(len(words))):
        word, qualifier, is_last = words[index], words[index - 1] if index else "", index == len(words) - 1
        if word in _DESCRIBING or (word == "token" and qualifier in _HARMLESS_TOKENS):
            return None
        if word in _ONLY_AS_LAST_WORD and not is_last:
            continue
        if compiled(_PASSWORD).fullmatch(word):
            return NameKind.PASSWORD
        if compiled(_SECRET).fullmatch(word):
            return NameKind.SECRET
        # The `key` in `key_press` or `keyCode` only qualifies another word, unlike that in `client-key-data`.
        if word in ("key", "keys") and (
            words[index + 1 :] in ([], ["data"]) or qualifier in _SECRET_KEYS or name.isupper()
        ):
            return _kind_of_key(qualifier)
    return None


def _kind_of_key(qualifier: str) -> NameKind | None:
    """Classify a name that ends in `key` by the word before it."""
    if qualifier in _HARMLESS_KEYS:
        return None
    return NameKind.KEY if not qualifier or qualifier in _DOUBTFUL_KEYS else NameKind.SECRET
