"""Defines the errors that a query can end in."""

# The code of a reason is also the exit status of the command line.
CODES = {
    "unknown_command": 64,
    "invalid_input": 65,
    "corrupt_index": 65,
    "incompatible_index": 65,
    "not_found": 66,
    "missing_index": 66,
    "not_served": 69,
    "not_computed": 69,
    "internal": 70,
    "unavailable_index": 74,
    "busy_index": 75,
}


class QueryError(Exception):
    """An error to show to users. Its message names the cause, and has no SQL, traceback, absolute path or file text."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
        self.code = CODES[reason]

    def envelope(self) -> dict[str, object]:
        return {
            "ok": False,
            "error": self.message,
            "code": self.code,
            "reason": self.reason,
            "retryable": self.reason == "busy_index",
        }


def invalid_arguments(*problems: str) -> QueryError:
    return QueryError("invalid_input", "Invalid arguments: " + "; ".join(problems))
