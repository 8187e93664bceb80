"""Says what one name or email address reveals about who used it."""

import re
import unicodedata
from typing import NamedTuple

_NOREPLY = re.compile(r"(?:([0-9]+)\+)?([^@+]+)@users\.noreply\.github\.com")
_SEPARATORS = re.compile(r"[\s!-/:-@\[-`{-~’]+")
# Accents are dropped, and so are the strokes of the letters that Unicode does not decompose.
_PLAIN_LETTERS = dict.fromkeys(range(0x300, 0x370)) | str.maketrans("øłđı", "oldi")
_PLACEHOLDER_WORDS = re.compile(
    r"you|your|my|full|first|last|sur|(first|last|user|your)?name|here|no|none|not|unknown|anonymous|nobody|default"
    r"|user|author|root|admin|administrator|system|service|account|owner|guest|local|live|session|cloud|ec2|ubuntu"
    r"|debian|vagrant|docker|git|github|gitlab|ci|build|builder|server|release|deploy|jenkins|test|tester|dev|developer"
    r"|team|the|mac|macbook|pro|air|pc|windows|linux|deleted|ghost|set|configured|[0-9]+"
)
_PLACEHOLDER_ADDRESS = re.compile(
    r"[^@]*|@.*|.*@(localhost(\.localdomain)?|(.*\.)?\(none\)|none|unknown)?"
    r"|(no[._-]?reply|do-?not-?reply|none|nobody|null|devnull|unknown|anonymous|root|ubuntu|vagrant|ec2-user|pi"
    r"|user(name)?|you|your[._-]?(e-?mail|name)([._-]?address)?)@.*"
    r"|(me|e?mail|name|test|example|someone|foo|admin)@(example|e?mail|test|domain|bar|address)\.[a-z]+"
    r"|(git|actions?|support)@(github|gitlab)\.com|(ghost|user(name)?)@users\.noreply\.github\.com"
)
_ROLE_ADDRESS = re.compile(
    r"(admin|build|ci|contact|deploy|devs?|developers?|devops|engineering|git|info|it|jenkins|office|opensource|ops|oss"
    r"|pair|pairing|release|shared|support|team|test|webmaster)[@+]"
)
_SHORTEST_PART = 3
_LONGEST = 254


class Account(NamedTuple):
    number: str | None
    """GitHub's number for the account, which stays the same when its login changes. The older address lacks it."""
    login: str


def github_account(address: str) -> Account | None:
    found = _NOREPLY.fullmatch(address.lower())
    return Account(found[1], found[2]) if found else None


def is_placeholder(address: str) -> bool:
    """Return whether an address in lower case is a default or an example, which any number of people may have used."""
    return len(address) > _LONGEST or bool(_PLACEHOLDER_ADDRESS.fullmatch(address))


def is_role(address: str) -> bool:
    """Return whether an address in lower case may be a team's. On a personal domain, it is one person's."""
    return bool(_ROLE_ADDRESS.match(address))


class Name(NamedTuple):
    """A name without its letter case, accents and punctuation."""

    words: tuple[str, ...]
    key: str
    """The words without spaces."""
    is_generic: bool
    is_full: bool
    """Whether it is not generic, and has two words that are more than initials."""

    @classmethod
    def of(cls, written: str) -> "Name":
        plain = unicodedata.normalize("NFKD", written[:_LONGEST].casefold()).translate(_PLAIN_LETTERS)
        words = tuple(filter(None, _SEPARATORS.split(plain)))
        is_generic = all(map(_PLACEHOLDER_WORDS.fullmatch, words))
        spelled_out = sum(len(_SEPARATORS.sub("", word)) > 1 for word in plain.split())
        return cls(words, "".join(words) or plain, is_generic, spelled_out > 1 and not is_generic)

    def resembles(self, other: "Name") -> bool:
        """Return whether the two may be forms of one name, as with a middle name, a short first name or a handle."""
        mine, theirs = set(self.words), set(other.words)
        if self.key == other.key or mine <= theirs or theirs <= mine:
            return True
        if self.is_full and other.is_full:
            return self.words[-1] == other.words[-1] and self.key[0] == other.key[0]
        return self.shows_in(other.key) or other.shows_in(self.key)

    def shows_in(self, text: str) -> bool:
        return any(len(word) >= _SHORTEST_PART and word in text for word in self.words)
