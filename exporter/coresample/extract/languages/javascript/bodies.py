"""Finds the bodies of JavaScript's functions."""

from coresample.extract.languages.facts.bodies import Body
from coresample.extract.languages.syntax import ParsedFile, first_line, last_line


def read_bodies(file: ParsedFile) -> list[Body]:
    """Return the lines between each function's braces. The lines of the braces may hold other code too."""
    blocks = (function.child_by_field_name("body") for function in file.captures["function"])
    bodies = (
        Body(first_line(block) + 1, last_line(block) - 1)
        for block in blocks
        if block is not None and block.type == "statement_block"
    )
    return sorted(body for body in bodies if body.start_line <= body.end_line)
