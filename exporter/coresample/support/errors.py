"""Builds the errors that a user can fix. They use the core's reasons and exit codes."""

from query_core.errors import QueryError


def bad_input(message: str) -> QueryError:
    return QueryError("invalid_input", message)


def not_found(message: str) -> QueryError:
    return QueryError("not_found", message)


def unavailable(message: str) -> QueryError:
    return QueryError("not_served", message)


def io_failure(message: str) -> QueryError:
    return QueryError("unavailable_index", message)
