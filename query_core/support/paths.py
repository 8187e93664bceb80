"""Normalizes the paths that callers pass. They are treated as text, and the file system is never consulted."""

import re

_DRIVE = re.compile(r"[A-Za-z]:[/\\]")


def is_absolute(path: str) -> bool:
    return path.startswith("/") or _DRIVE.match(path) is not None


def within_repository(path: str, root: str | None = None) -> tuple[bool, str]:
    """Return whether a path is in the repository, and its normal form, which is then relative to the repository."""
    segments = _segments(path)
    if not is_absolute(path):
        return segments[:1] != [".."], "/".join(segments)
    top = _segments(root) if root else None
    if top is not None and segments[: len(top)] == top:
        return True, "/".join(segments[len(top) :])
    return False, "/" + "/".join(segments)


def _segments(path: str) -> list[str]:
    if _DRIVE.match(path):
        path = path[0].upper() + path[1:].replace("\\", "/")
    segments: list[str] = []
    for segment in path.split("/"):
        if segment == ".." and segments and segments[-1] != "..":
            segments.pop()
        elif segment not in ("", "."):
            segments.append(segment)
    return segments
