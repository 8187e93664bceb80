"""Finds the comment directly above a declaration or at the top of a file."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property, partial
from itertools import accumulate, repeat
from operator import add

from tree_sitter import Node

from coresample.extract.languages.descriptions import first_sentence
from coresample.extract.languages.syntax import ParsedFile

_MARKS = re.compile(r"^[ \t]*(?:/\*+!?|\*+(?!/)|//[/!]?|#+|--+)|\*+/\s*$|-+$", re.MULTILINE)
_MARKUP = re.compile(
    r'<(?:see|paramref|typeparamref) \w+="([^"]*)" */>|\{@\w+ ([^{}]*)\}|</?(?:summary|c|p|para)>|[@\\]brief'
)
_NOT_A_PURPOSE = re.compile(
    r"copyright|licen[cs]e|spdx-|^\s*(?:<|MARK:|go:\w|\+build|\w+(?:[_:]\w+)+:|nolint)", re.IGNORECASE
)
_BLANK = re.compile(rb"\s*+")
_ABOUT_THE_FILE = re.compile(rb"//!|/\*!|// Package |/\*\s*Package ")


class Documentation:
    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        self._line_starts = [0, *accumulate(map(add, map(len, file.source.split(b"\n")), repeat(1)))]
        self.line_at: Callable[[int], int] = partial(bisect_right, self._line_starts)
        """Returns the number of the line that holds a byte."""

    @cached_property
    def _by_last_line(self) -> dict[int, Node]:
        file = self._file
        return {
            self.line_at(comment.end_byte - 1): comment
            for comment in file.captures["comment"]
            if _BLANK.fullmatch(file.source, self._line_starts[comment.start_point[0]], comment.start_byte)
        }

    def above(self, start: int, name: str) -> str:
        line, texts = self.line_at(start), list[str]()
        while (comment := self._by_last_line.get(line - 1)) and not self._is_about_the_file(comment.start_byte):
            texts.append(self._file.text(comment).rstrip())
            line = comment.start_point[0] + 1
        purpose = _sentence("\n".join(reversed(texts))) if texts else ""
        return "" if purpose == name else purpose

    def file_purpose(self) -> str:
        """Return the file's purpose.

        Only a comment that is marked as file documentation counts, since most files open with a licence.
        """
        for line, comment in sorted(self._by_last_line.items(), key=lambda item: item[0])[:60]:
            if self._is_about_the_file(comment.start_byte) and self._file.text(comment).strip("/! \n")[:1].isalpha():
                block = [self._by_last_line.get(each) for each in range(line, line + 5)]
                return _sentence("\n".join(self._file.text(each).rstrip() for each in block))
        return ""

    def _is_about_the_file(self, start: int) -> bool:
        return _ABOUT_THE_FILE.match(self._file.source, start) is not None


def _sentence(comment: str) -> str:
    text = _MARKUP.sub(lambda found: found[1] or found[2] or "", _MARKS.sub("", comment[:4000]))
    sentence = first_sentence(text)
    return "" if _NOT_A_PURPOSE.search(sentence) else sentence
