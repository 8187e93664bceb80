"""Finds the names in a code file's strings, and the signs that it starts a process."""

import re

# Matching the code before a string is quicker than a search for a quote. A quote that opens none gives an empty group.
_STRING = re.compile(r"""[^"']*+("[^"\n]*+"|'[^'\n]*+'|)""")
# A name is the whole string, ends a dotted path, or is called by code that the string holds.
_LAST_NAME = re.compile(r"""["'.:@](\w+)["']\n""")
_CALLED_NAME = re.compile(r"""["'.:@ ](\w+)[({]""")
_STARTING_A_PROCESS = (
    "subprocess", "pexpect", "pytester", "runpy", "child_process", "execa", "os/exec", "process::", "assert_cmd",
    "Process", "popen", "system(",
)  # fmt: skip


def names_in_strings(text: str, exported: list[str] | None) -> str:
    """Return the names in a code file's strings, joined by spaces. Those that `__all__` lists are left out."""
    strings = set(_STRING.findall(text))
    names = set(_LAST_NAME.findall("\n".join([each for each in strings if " " not in each]) + "\n"))
    names.update(_CALLED_NAME.findall("\n".join([each for each in strings if "(" in each or "{" in each])))
    return " ".join(sorted(names.difference(exported or ())))


def may_start_a_process(text: str) -> bool:
    return any(map(text.__contains__, _STARTING_A_PROCESS))
