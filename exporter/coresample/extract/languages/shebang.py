"""Tells the language of a script whose name does not, from its `#!` line."""

import re
from posixpath import basename, splitext

from coresample.extract.languages.components import PAGE
from coresample.extract.languages.components.pages import has_scripts, is_page
from coresample.support.decoding import decode

_LONGEST_LINE = 512
# The "extension" of `tool-1.2` is part of a version, and a web server's scripts may be in any language.
_SAYS_NO_LANGUAGE = re.compile(r"|\.(\d+|f?cgi|wsgi)", re.IGNORECASE)
_INTERPRETERS = {
    "python": "python pythonw pypy ipython micropython jython",
    "javascript": "node nodejs zx babel-node qjs",
    "typescript": "deno bun tsx ts-node ts-node-script ts-node-esm vite-node",
    "ruby": "ruby jruby truffleruby",
    "php": "php php-cgi",
    "swift": "swift",
    "kotlin": "kotlin kscript",
    "rust": "rust-script",
    "shell": "sh bash dash ash zsh ksh mksh csh tcsh fish bats",
    "perl": "perl",
    "r": "rscript",
    "julia": "julia",
    "lua": "lua luajit",
    "awk": "awk gawk mawk",
    "tcl": "tclsh wish expect",
    "powershell": "pwsh",
    "elixir": "elixir",
    "erlang": "escript",
    "groovy": "groovy",
    "scala": "scala scala-cli",
    "haskell": "runghc runhaskell",
}
_BY_INTERPRETER = {name: language for language, names in _INTERPRETERS.items() for name in names.split()}
# These run a script as Python unless the line names another interpreter.
_PYTHON_RUNNERS = {"uv", "pipx", "hatch", "pdm", "pip-run"}
_WORD = re.compile(r"""[^\s"']+""")
_VERSION = re.compile(r"(?:[-@]?\d[\d.]*[a-z]?|@latest)?(?:\.exe)?$")


def may_be_script(path: str) -> bool:
    """Return whether a file's name leaves its language to its first line."""
    return _SAYS_NO_LANGUAGE.fullmatch(splitext(path)[1]) is not None


def script_language(path: str, content: bytes) -> str:
    """Return the name of the language that a script is in, which need not be one that we parse.

    It is empty for any other file. The first interpreter on the line counts, whatever starts it (`env -S`, `npx`).
    An HTML page counts as a script if it has or loads one, which takes all of its content to tell.
    """
    if is_page(path):
        return PAGE.key if has_scripts(content) else ""
    line = decode(content[:_LONGEST_LINE]).partition("\n")[0] if may_be_script(path) else ""
    if not line.startswith("#!") or line.startswith("#!["):
        return ""
    words = (word.removeprefix("-S").removeprefix("--split-string=") for word in _WORD.findall(line[2:]))
    programs = [_VERSION.sub("", basename(word).lower()) for word in words if "=" not in word]
    named = (_BY_INTERPRETER[program] for program in programs if program in _BY_INTERPRETER)
    return next(named, "" if _PYTHON_RUNNERS.isdisjoint(programs) else "python")
