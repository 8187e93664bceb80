"""Keeps one comment on a pull request up to date."""

import os
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import Any

from api import ApiError, call, with_retries

_PAGE = 100


class Comment:
    def __init__(self, token: str, pull_request: int, name: str) -> None:
        self._token = token
        self._issues = f"/repos/{os.environ['GITHUB_REPOSITORY']}/issues"
        self._thread = f"{self._issues}/{pull_request}/comments"
        self._marker = f"<!-- coresample: {name} -->"
        self._posts = 0
        self.shown: list[str] | None = None
        """The texts of our comments when they were last seen, or None if they could never be listed."""

    def write(self, text: str) -> None:
        with_retries(lambda: self._synchronise(text))

    def _synchronise(self, text: str) -> None:
        """Create or update the comment, and delete duplicates.

        Every attempt lists the comments first, because a POST that failed may still have created one.
        """
        payload = {"body": f"{self._marker}\n{text}"}
        own = self._find_own()
        if not own:
            self._posts += 1
            call(self._token, "POST", self._thread, payload)
            # A POST that timed out may have landed after the listing.
            own = self._find_own() if self._posts > 1 else []
        if own and own[0]["body"] != payload["body"]:
            call(self._token, "PATCH", f"{self._issues}/comments/{own[0]['id']}", payload)
        self.shown = [text, *(self.shown or [])[1:]]
        for duplicate in own[1:]:
            call(self._token, "DELETE", f"{self._issues}/comments/{duplicate['id']}")

    def _find_own(self) -> list[dict[str, Any]]:
        marked = [comment for comment in self._listed() if (comment.get("body") or "").startswith(self._marker)]
        candidates = list(filter(self._may_be_own, marked))
        own = [comment for comment in candidates if comment["user"]["login"] == candidates[0]["user"]["login"]]
        self.shown = [comment["body"].removeprefix(self._marker).lstrip() for comment in own]
        return own

    def _listed(self) -> Iterator[dict[str, Any]]:
        for page in count(1):
            comments = call(self._token, "GET", f"{self._thread}?per_page={_PAGE}&page={page}")
            yield from comments
            if len(comments) < _PAGE:
                return

    def _may_be_own(self, comment: dict[str, Any]) -> bool:
        """Return whether this token may have written a comment.

        The marker is not enough: anyone can paste it, and could then edit a verdict that was written into their
        comment.
        """
        author = comment.get("user") or {}
        return bool(author.get("login") == self._login if self._login else author.get("type") == "Bot")

    @cached_property
    def _login(self) -> str | None:
        """Return the token's user, or None for a workflow's or an app's token, which is not allowed to look that up."""
        try:
            return str(call(self._token, "GET", "/user")["login"])
        except ApiError as error:
            if error.status != 403:
                raise
            return None
