"""The sections on the code that no extractor reads."""

from query_core.dataset.policy import Privacy, Section


class UnparsedFiles(Section):
    """The files in a programming or template language that we do not parse."""

    name = "unparsed_files"
    privacy = Privacy.FIGURES

    files: list[int]
    languages: list[str]
    locs: list[int]


class UnparsedMentions(Section):
    """For each name that a symbol has, the unparsed files that have it too. Configs are among them."""

    name = "unparsed_mentions"
    privacy = Privacy.FIGURES

    symbol_files: list[int]
    symbol_places: list[int]
    """The first symbol of each name, which stands for the name."""
    counts: list[int]
    """How many rows belong to each name."""
    files: list[int]
    lines: list[int]
    """The first line that has the name, or 0 if that is not known."""
