"""Names the test runners for which tests can be selected."""

from typing import Literal

Runner = Literal["pytest", "vitest", "jest", "ava", "mocha", "node", "playwright", "go"]
