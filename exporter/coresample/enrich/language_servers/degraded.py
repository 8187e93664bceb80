"""Defines the error that says why a server produced no map, and what the user can do about it."""

from typing import Literal

Reason = Literal["no-adapter", "lsp-unavailable", "lsp-not-indexing", "lsp-single-file-mode"]


class Degraded(Exception):
    def __init__(self, reason: Reason, details: str, action: str) -> None:
        super().__init__(f"{reason}: {details}")
        self.reason = reason
        self.details = details
        self.action = action
