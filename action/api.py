"""Calls GitHub's REST API, and retries after server errors and rate limits as its documentation asks."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from itertools import count
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from runner import log

_ATTEMPTS = 5
_LONGEST_TOTAL_WAIT = 300
_SECONDARY_LIMIT_WAIT = 60


class ApiError(Exception):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class TransientError(ApiError):
    """A failure that a retry may fix. `wait` is the delay that the server asked for, and `backoff` the default one."""

    def __init__(self, message: str, wait: float | None = None, backoff: float = 1) -> None:
        super().__init__(message)
        self.wait = wait
        self.backoff = backoff


def call(token: str, method: str, path: str, payload: object = None) -> Any:
    request = Request(
        os.environ["GITHUB_API_URL"] + path,
        None if payload is None else json.dumps(payload).encode(),
        {"Accept": "application/vnd.github+json", "Content-Type": "application/json", "User-Agent": "coresample"},
        method=method,
    )
    try:
        request.add_unredirected_header("Authorization", f"Bearer {token}")
        with urlopen(request, timeout=30) as response:
            return None if response.status == 204 else json.load(response)
    except HTTPError as error:
        raise _classified(error) from error
    except (OSError, HTTPException, json.JSONDecodeError) as error:
        raise TransientError(str(error)) from error
    except ValueError as error:  # Its message would repeat the header, and with it the token.
        raise ApiError("the token or the response is malformed") from error


def with_retries(operation: Callable[[], None]) -> None:
    """Repeat an idempotent operation until it succeeds. Give up rather than retry sooner than the server allows."""
    waited = 0.0
    for attempt in count(1):
        try:
            operation()
            return
        except TransientError as error:
            wait = error.backoff * 2 ** (attempt - 1) if error.wait is None else error.wait
            waited += wait
            if attempt == _ATTEMPTS or waited > _LONGEST_TOTAL_WAIT:
                raise
            log(f"The request to GitHub failed. Trying again in {wait:.0f} s.\n")
            time.sleep(wait)


def _classified(error: HTTPError) -> ApiError:
    """Convert an HTTP error to a transient or a permanent one.

    GitHub answers 403 both for a missing permission and for a rate limit, so the headers and the body decide.
    """
    message, wait = f"HTTP {error.code}", _requested_wait(error)
    if error.code >= 500:
        return TransientError(message, wait)
    if error.code == 429 or (error.code == 403 and (wait is not None or _mentions_rate_limit(error))):
        return TransientError(f"{message}, a rate limit", wait, _SECONDARY_LIMIT_WAIT)
    return ApiError(message, error.code)


def _requested_wait(error: HTTPError) -> float | None:
    after, reset = (error.headers.get(name, "").strip() for name in ("Retry-After", "X-RateLimit-Reset"))
    if after.isdecimal():
        return int(after)
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(after).timestamp() - time.time())
    if error.headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
        return max(0, int(reset) - time.time()) + 1
    return None


def _mentions_rate_limit(error: HTTPError) -> bool:
    try:
        return b"rate limit" in error.read().lower()
    except (OSError, HTTPException):
        return False
