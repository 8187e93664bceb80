"""Tokenizes Markdown within a budget of steps. It adds wiki links, and records the position of each link."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_WIKI = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+?)\]\](?!\(|\[[^\[^])")
_MOST_STEPS, _STEPS_PER_CHARACTER, _LEAST_STEPS = 1_000_000, 4, 20_000

_Rule = Callable[[StateInline, bool], bool]


class TooManyStepsError(Exception):
    pass


class Steps:
    """A budget for parsing. A run of `[`, of lazy block quotes or of table cells costs far more than its length.

    Work is counted and not timed, so that each machine gives up on the same documents.
    """

    def __init__(self, text: str) -> None:
        self._left = min(_MOST_STEPS, _LEAST_STEPS + _STEPS_PER_CHARACTER * len(text))
        self._block_tokens = 0

    def take(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooManyStepsError

    def take_for_blocks(self, tokens: int) -> None:
        self.take(1 + tokens - self._block_tokens)
        self._block_tokens = tokens


def tokenize(text: str, steps: Steps, *, indented_code: bool) -> list[Token]:
    return _parser(indented_code=indented_code).parse(text, {"steps": steps})


@cache
def _parser(*, indented_code: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"])
    if not indented_code:
        parser.disable("code")
    # Targets stay as they are written, and none is ever put into a page.
    vars(parser).update(normalizeLink=str, validateLink=lambda _: True)
    for name, rule in (
        ("link", rules_inline.link),
        ("image", rules_inline.image),
        ("backticks", rules_inline.backtick),
        ("html_inline", rules_inline.html_inline),
    ):
        parser.inline.ruler.at(name, _with_position(rule))
    parser.inline.ruler.before("link", "wiki", _with_position(_wiki))
    # With `alt`, the rule also runs on each line that could end one of these blocks.
    parser.block.ruler.before("table", "step", _block_step, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    parser.inline.ruler.after("text", "step", _inline_step)
    vars(parser.inline).update(skipToken=_counted(parser.inline.skipToken))
    return parser


def _block_step(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    state.env["steps"].take_for_blocks(len(state.tokens))
    return False


def _inline_step(state: StateInline, silent: bool) -> bool:
    state.env["steps"].take(1)
    return False


def _counted(skip: Callable[[StateInline], None]) -> Callable[[StateInline], None]:
    def counted(state: StateInline) -> None:
        state.env["steps"].take(1)
        skip(state)

    return counted


def _with_position(rule: _Rule) -> _Rule:
    """Wrap an inline rule so that its tokens record their position, which markdown-it does not do."""

    def positioned(state: StateInline, silent: bool) -> bool:
        position, known = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        for token in state.tokens[known:]:
            token.meta.setdefault("position", position)
        return True

    return positioned


def _wiki(state: StateInline, silent: bool) -> bool:
    found = _WIKI.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        target, _, label = found[1].replace("\\|", "|").partition("|")
        token = state.push("wiki", "", 0)
        token.attrs["href"], token.content = target.strip(), label or target
        # Foam writes a definition for each wiki link, and a citation such as `[[1]]` has one.
        token.meta["defined"] = state.env.get("references", {}).get(normalizeReference(found[1]), {}).get("href")
    state.pos = found.end()
    return True
