"""Finds the names that a file has outside its code: in strings, or anywhere if it is code that we do not parse."""

import re
from posixpath import splitext

_OTHER_LANGUAGES = "vue svelte astro marko ipynb pyx pxd scala groovy gradle clj fs vb m mm cu s asm inc def zig coffee"
_TEMPLATES_AND_CONFIGS = """
    html htm jinja jinja2 j2 njk mako tpl tmpl gotmpl gohtml erb haml slim twig hbs ejs pug liquid mustache jsp ftl vm
    cshtml razor xaml fxml storyboard xml toml cfg ini yaml yml robot sh
"""
_KINDS = dict.fromkeys(_OTHER_LANGUAGES.split(), "code") | dict.fromkeys(_TEMPLATES_AND_CONFIGS.split(), "template")
# Most words of a template or a config are prose. A name is a member, is quoted or is called.
_NAME_IN_TEMPLATE = re.compile(r"""(?<=[.:"'])\w+|\b\w+(?=\()""")
_WORD = re.compile(r"[A-Za-z_]\w+")
_STRING = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
# A name is the whole string, ends a dotted path, or is called by code that the string holds.
_LAST_NAME = re.compile(r"""["'.:@](\w+)["']\n""")
_CALLED_NAME = re.compile(r"""["'.:@ ](\w+)[({]""")
_STARTING_A_PROCESS = (
    "subprocess", "pexpect", "pytester", "runpy", "child_process", "execa", "os/exec", "process::", "assert_cmd",
    "Process", "popen", "system(",
)  # fmt: skip


def unparsed_kind(path: str) -> str:
    """Return `code` or `template` for a file that we do not parse and that may name code, or else an empty string."""
    return _KINDS.get(splitext(path)[1][1:].lower(), "")


def names_in_unparsed(text: str, kind: str) -> str:
    """Return the distinct names in such a file, joined by spaces."""
    pattern = _WORD if kind == "code" else _NAME_IN_TEMPLATE
    return " ".join(sorted(set(pattern.findall(" ".join(set(text.split()))))))


def names_in_strings(text: str, exported: list[str] | None) -> str:
    """Return the names in a code file's strings, joined by spaces. Those that `__all__` lists are left out."""
    strings = set(_STRING.findall(text))
    names = set(_LAST_NAME.findall("\n".join([*(each for each in strings if " " not in each), ""])))
    names.update(_CALLED_NAME.findall("\n".join([each for each in strings if "(" in each or "{" in each])))
    return " ".join(sorted(names.difference(exported or ())))


def may_start_a_process(text: str) -> bool:
    return any(map(text.__contains__, _STARTING_A_PROCESS))
