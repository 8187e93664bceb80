"""The sections from which tests are selected: the test suites, and what loads a file without an import statement."""

from query_core.dataset.policy import Privacy, Section

# Bits of `Loads.flags`. With the first, a file may load any code of its language, and with the second any file at all.
LOADS_ANY_CODE, RUNS_ANYTHING, READS_DOCUMENTS = 1, 2, 4
# The values of `Bodies.kinds`.
PLAIN, FIXTURE, SHARED_FIXTURE, CACHED, SETS_GLOBAL, TEST_FUNCTION = 0, 1, 2, 3, 4, 5


class Suites(Section):
    """One row for each runner and folder in which it is configured, then one for each test file."""

    name = "suites"
    privacy = Privacy.FIGURES

    runners: list[str]
    """The runner's name, or the language's if the runner is not known."""
    roots: list[str]
    """The folder's id, which is empty for the top level."""
    apart: list[bool]
    """Whether a run from a folder above leaves the suite out."""
    obstacles: list[str]
    """Why the suite's tests cannot be selected, which is empty if they can."""
    files: list[int]
    file_suites: list[int]


class Loads(Section):
    """One row for each way in which a file loads another that `Imports` lacks, such as a `conftest.py` or a string."""

    name = "loads"
    privacy = Privacy.FIGURES

    sources: list[int]
    targets: list[int]
    flags: list[int]
    """The flags of each file."""


class Bodies(Section):
    """One row for each function body in Python and JavaScript: the lines that run in a call, and not at import."""

    name = "bodies"
    privacy = Privacy.FIGURES

    counts: list[int]
    """How many rows belong to each file."""
    start_lines: list[int]
    line_counts: list[int]
    kinds: list[int]
