"""Lists the adapter of each supported language."""

from coresample.enrich.language_servers.adapter import KINDS, Adapter, Naming

_COMMENT_OR_STRING = r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""

PYTHON = Adapter(
    language="python",
    project_files=("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile", "pyrightconfig.json"),
    extensions={".py": "python", ".pyi": "python"},
    exclusions=("site-packages/",),
    roots="outermost",
    commands=(("basedpyright-langserver", "--stdio"), ("pyright-langserver", "--stdio")),
    install="pip install basedpyright",
    project_advice="Name the folders that imports start from as `extraPaths` in pyrightconfig.json.",
    # Without `pythonPath`, basedpyright would run the interpreter in the project's .venv.
    configuration={
        "python": {"pythonPath": "{python}", "analysis": {"autoSearchPaths": True, "typeCheckingMode": "off"}},
        "basedpyright": {"analysis": {"autoSearchPaths": True, "typeCheckingMode": "off"}},
    },
    sentinel=r"^(?:async def|def|class) \w",
    constructors=("__init__", "__new__"),
    comment="#",
    naming=Naming(".", ".", source_folder="src", index_stems=("__init__",)),
)

TYPESCRIPT = Adapter(
    language="typescript",
    project_files=("tsconfig.json", "jsconfig.json", "package.json"),
    settings_files=("tsconfig.*.json",),
    extensions={
        **dict.fromkeys((".ts", ".mts", ".cts"), "typescript"),
        **dict.fromkeys((".js", ".mjs", ".cjs"), "javascript"),
        ".tsx": "typescriptreact",
        ".jsx": "javascriptreact",
    },
    exclusions=("*.min.js", "dist/"),
    roots="top",
    commands=(("typescript-language-server", "--stdio"),),
    helper="tsserver",
    install="npm install --global typescript-language-server typescript@5",
    project_advice="Add a tsconfig.json that includes the sources, with the `paths` that their imports use.",
    options={
        "disableAutomaticTypingAcquisition": True,
        # The syntax server would answer while the project loads, but it knows only one file.
        "tsserver": {"path": "{helper}", "useSyntaxServer": "never"},
    },
    sentinel=r"^(?:export )?(?:async )?(?:function|class|const|interface) \w",
    function_values=("Constant", "Variable", "Property"),
    top_level_calls=True,
    constructors=("constructor",),
    naming=Naming(
        ".",
        "/",
        manifest=("package.json", r'"name"\s*:\s*"([^"]+)"'),
        source_folder="src",
        rewrites=((r"(?s)^<.*>$|.*\) callback$", ""), (r"^\((?:get|set)\) ", "")),
    ),
)

GO = Adapter(
    language="go",
    project_files=("go.mod", "go.work"),
    extensions={".go": "go"},
    roots="outermost",
    commands=(("gopls",),),
    install="go install golang.org/x/tools/gopls@latest",
    project_advice="Make `go list ./...` succeed.",
    environment={"GOTOOLCHAIN": "local"},
    sentinel=r"^func ",
    # gopls 0.20 crashes on the outgoing calls of some functions.
    outgoing_calls=False,
    call_pattern=_COMMENT_OR_STRING + r"|`[^`]*`|\b(?P<name>\w+)(?=(?:\[[^()\n]*\])?\()",
    naming=Naming(
        ".",
        "/",
        module="folder",
        manifest=("go.mod", r'(?m)^module\s+"?([^\s"]+)'),
        package_depth=2,
        rewrites=((r"^\(\*?(\w+).*\)", r"\1"),),
    ),
)

RUST = Adapter(
    language="rust",
    project_files=("Cargo.toml",),
    extensions={".rs": "rust"},
    exclusions=("/target/",),
    roots="outermost",
    commands=(("rust-analyzer",),),
    install="rustup component add rust-analyzer rust-src",
    project_advice="Make `cargo metadata` succeed.",
    options={"checkOnSave": False, "cachePriming": {"enable": False}},
    environment={"CARGO_TARGET_DIR": "{scratch}"},
    sentinel=r"^\s*(?:pub\S* )?(?:fn|struct|enum|trait) \w",
    status_notification="experimental/serverStatus",
    kinds=KINDS | {"Interface": "protocol"},
    scopes=("Module", "Object"),
    naming=Naming(
        "::",
        "::",
        manifest=("Cargo.toml", r'(?ms)^\[package\].*?^name\s*=\s*"([^"]+)"'),
        hyphen="_",
        source_folder="src",
        index_stems=("lib", "main", "mod"),
        rewrites=((r"(?s)^impl\b(?:.* for |<.*?> )?\W*(?:(?:dyn|mut) )?(?:\w+::)*(\w+).*", r"\1"),),
    ),
)

CPP = Adapter(
    language="cpp",
    project_files=("compile_commands.json", "CMakeLists.txt", "meson.build", ".clangd"),
    extensions={".c": "c", **dict.fromkeys((".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx"), "cpp")},
    exclusions=("CMakeFiles/",),
    roots="top",
    commands=(("clangd", "--background-index", "--compile-commands-dir={scratch}", "--log=error"),),
    install="apt install clangd",
    project_advice="Write build/compile_commands.json, as `cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON` does.",
    copied=("compile_commands.json", "*/compile_commands.json"),
    sentinel=r"^\w[^;#=\n]*\)\s*\{",
    quiet_seconds=1,
    has_prototypes=True,
    # clangd answers requests for outgoing calls only from version 20 on.
    call_pattern=_COMMENT_OR_STRING + r"|\b(?P<name>\w+)(?=(?:<[^();\n]*>)?\s*\()",
    naming=Naming("::", None, module="folder", rewrites=((r"^\(anonymous.*", ""),)),
)

ADAPTERS = {adapter.language: adapter for adapter in (PYTHON, TYPESCRIPT, GO, RUST, CPP)}
