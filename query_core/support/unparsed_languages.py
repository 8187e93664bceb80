"""Lists the programming and template languages that a repository may hold besides those that we parse.

A file counts as unparsed only if no extractor read it, so a language that gains an extractor needs no change here.
"""

_PROGRAMS = {
    "Assembly": "s asm", "Astro": "astro", "AWK": "awk", "Batch": "bat cmd", "Clojure": "clj cljs cljc",
    "COBOL": "cob cbl", "CoffeeScript": "coffee", "Crystal": "cr", "CUDA": "cu cuh", "Cython": "pyx pxd pxi",
    "D": "d", "Dart": "dart", "Elixir": "ex exs", "Elm": "elm", "Erlang": "erl hrl", "F#": "fs fsi fsx",
    "Fortran": "f f77 f90 f95 f03", "GDScript": "gd", "Gleam": "gleam", "Glimmer": "gjs gts", "Groovy": "groovy",
    "Haskell": "hs lhs", "Haxe": "hx", "Julia": "jl", "Lisp": "lisp el scm rkt",
    "Lua": "lua luau", "Marko": "marko", "Nim": "nim", "Nix": "nix", "Objective-C": "m mm", "OCaml": "ml mli",
    "Pascal": "pas dpr", "Perl": "pl pm", "PowerShell": "ps1 psm1", "PureScript": "purs", "QML": "qml", "R": "r rmd",
    "ReScript": "res", "Scala": "scala sc", "Shaders": "glsl hlsl wgsl vert frag metal",
    "Shell": "sh bash zsh ksh fish bats", "Solidity": "sol", "SQL": "sql", "Svelte": "svelte", "Tcl": "tcl",
    "Terraform": "tf", "Vala": "vala", "Verilog": "sv svh", "VHDL": "vhd vhdl", "Vim script": "vim",
    "Visual Basic": "vb vbs bas", "Vue": "vue", "Zig": "zig",
}  # fmt: skip
_TEMPLATES = {
    "ASP.NET": "aspx ascx", "Blade": "blade.php", "EEx": "eex heex leex", "EJS": "ejs", "ERB": "erb rhtml",
    "FreeMarker": "ftl ftlh", "Go templates": "gotmpl gohtml templ", "Haml": "haml",
    "Handlebars": "hbs handlebars mustache", "Jbuilder": "jbuilder builder rabl", "Jinja": "jinja jinja2 j2 njk",
    "JSP": "jsp jspx jspf gsp", "Liquid": "liquid", "Mako": "mako", "MDX": "mdx", "PHP templates": "phtml",
    "Pug": "pug jade", "Razor": "cshtml razor vbhtml", "Slim": "slim", "Text templates": "tpl tmpl", "Twig": "twig",
    "Velocity": "vm", "XAML": "xaml axaml",
}  # fmt: skip

BY_ENDING = {ending: name for name, endings in (_PROGRAMS | _TEMPLATES).items() for ending in endings.split()}
BY_SCRIPT = {name.lower(): name for name in _PROGRAMS}
TEMPLATES = frozenset(_TEMPLATES)
_BUNDLED = ("Astro", "CoffeeScript", "Glimmer", "Marko", "MDX", "Svelte", "Vue")
BUNDLED_ENDINGS = "|".join(ending for ending, name in BY_ENDING.items() if name in _BUNDLED)
"""A pattern for the extensions of the files that a bundler compiles to JavaScript."""


def ending_of(path: str) -> str:
    """Return a file's extension in lower case, without the dot. Blade's has two parts."""
    stem, _, ending = path.rpartition("/")[2].lower().rpartition(".")
    return "" if not stem else "blade.php" if ending == "php" and stem.endswith(".blade") else ending


def language_by_name(path: str) -> str:
    """Return the language that a file's name suggests, or an empty string. Its content may say otherwise."""
    return BY_ENDING.get(ending_of(path), "")
