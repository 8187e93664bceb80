"""Holds the support matrix, which tells what each language's extractor does and what it cannot see."""

from query_core.contract.results import Result

# Written by `python -m tests.extract.conformance.matrix`.
# fmt: off
FEATURES = (
    "symbols",
    "signatures",
    "doc_comments",
    "exported",
    "complexity",
    "test_role",
    "tree_import",
    "external_import",
    "broken_import",
    "implied_import",
    "same_file_call",
    "other_file_call",
    "self_call",
    "variable_call",
    "constructor_call",
    "override_call",
    "overload_call",
    "external_call",
    "unknown_call",
    "shadowed_call",
    "renamed_in_file",
    "renamed_elsewhere",
    "renamed_in_type",
    "renamed_to_nothing",
    "saved_otherwise",
    "syntax_error",
    "deep_code",
    "moved_function",
)
_SHOWN: dict[str, dict[str, str]] = {
    "python": {
        "extensions": ".py .pyw .pyi .ipynb",
        "not_applicable": "implied_import overload_call",
    },
    "javascript": {
        "extensions": ".js .mjs .cjs .jsx",
        "not_applicable": "implied_import overload_call",
    },
    "typescript": {
        "extensions": ".ts .mts .cts .tsx",
        "not_applicable": "implied_import overload_call",
    },
    "vue": {
        "extensions": ".vue",
        "not_applicable": "implied_import overload_call",
    },
    "svelte": {
        "extensions": ".svelte",
        "not_applicable": "implied_import overload_call",
    },
    "astro": {
        "extensions": ".astro",
        "not_applicable": "implied_import overload_call",
    },
    "go": {
        "extensions": ".go",
        "not_applicable": "constructor_call overload_call",
    },
    "rust": {
        "extensions": ".rs",
        "not_applicable": "overload_call",
    },
    "java": {
        "extensions": ".java",
    },
    "kotlin": {
        "extensions": ".kt .kts",
    },
    "c": {
        "extensions": ".c .h",
        "not_applicable": "implied_import self_call variable_call constructor_call override_call overload_call",
    },
    "cpp": {
        "extensions": ".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .tpp .inl",
        "not_applicable": "implied_import",
    },
    "csharp": {
        "extensions": ".cs",
    },
    "ruby": {
        "extensions": ".rb .rake .gemspec .ru",
        "not_applicable": "implied_import overload_call",
    },
    "php": {
        "extensions": ".php",
        "not_applicable": "overload_call",
    },
    "swift": {
        "extensions": ".swift",
    },
    "ada": {
        "extensions": ".ads .adb .ada",
        "not_applicable": "exported implied_import constructor_call",
    },
}
# fmt: on
# End of what it writes.

CANNOT_SEE: dict[str, tuple[str, ...]] = {
    "python": (
        "Computed imports.",
        "Changes to `sys.path`, except a notebook's literal ones.",
        "Names in quoted annotations.",
    ),
    "javascript": (
        "Imports whose name is computed as a whole.",
        "Aliases that a plugin or the environment supplies.",
        "An HTML page's classic inline scripts and event attributes.",
    ),
    "typescript": ("As JavaScript.",),
    "vue": ("As TypeScript.", "Pug templates.", "Mixins, and components that are registered globally."),
    "svelte": ("As TypeScript.", "What a preprocessor changes."),
    "astro": ("As TypeScript.", "Components that Markdown and MDX render."),
    "go": ("Build tags: every variant is a target.", "Type arguments."),
    "rust": (
        "Items that a macro makes from its own text, or from a body that is not Rust.",
        "`cfg`: every variant is a target.",
        "Blanket and derived impls, `Deref`, and inferred generics.",
    ),
    "java": ("Generated sources.", "Type arguments of the project's own generics.", "Untyped lambda parameters."),
    "kotlin": ("The receiver of a lambda, and `it`.", "Operators and delegates."),
    "c": ("What macros expand to.", "The build's include paths and defines.", "Calls through pointers."),
    "cpp": ("As C.", "Template instances, argument-dependent lookup and operators.", "Modules."),
    "csharp": ("Usings that a project file adds.", "Target-typed `new`, outside declarations.", "Operators."),
    "ruby": (
        "What a parameter or a method's result is.",
        "Methods that code defines.",
        "Classes that Rails infers, as in `has_many`.",
    ),
    "php": ("Types in doc comments.", "Computed names and magic methods."),
    "swift": ("Implicit members such as `.red`.", "Xcode's targets.", "Property wrappers and operators."),
    "ada": (
        "Which declarations of a body its specification exports.",
        "Inherited operations that are called without a prefix.",
        "Project files.",
    ),
}


class LanguageSupport(Result, kw_only=True):
    name: str
    extensions: list[str]
    supports: list[str]
    not_applicable: list[str]
    """The features that do not exist in the language itself."""
    cannot_see: list[str]


def support_matrix() -> list[LanguageSupport]:
    matrix = []
    for name, shown in _SHOWN.items():
        absent, failing = shown.get("not_applicable", "").split(), shown.get("failing", "").split()
        matrix.append(
            LanguageSupport(
                name=name,
                extensions=shown["extensions"].split(),
                supports=[feature for feature in FEATURES if feature not in absent + failing],
                not_applicable=absent,
                cannot_see=list(CANNOT_SEE[name]),
            )
        )
    return matrix
