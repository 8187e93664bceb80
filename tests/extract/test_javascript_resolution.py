"""Checks where specifiers lead against tsc and Node, which run on the same files."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.extract.inline import empty, links_of, target_of
from tests.helpers.checkout import CHECKOUT
from tests.resolve.marked import check_calls

# tsserver's own service finds the project of each file, and its options resolve the file's specifiers.
ASK_TYPESCRIPT = """
const ts = require(process.argv[1]), ignore = () => {}, watcher = () => ({ close: ignore });
const logger = new Proxy({}, { get: () => ignore });
const host = { ...ts.sys, watchFile: watcher, watchDirectory: watcher, setTimeout: ignore, clearTimeout: ignore };
const service = new ts.server.ProjectService({ host, logger, cancellationToken: ts.server.nullCancellationToken });
console.log(JSON.stringify(JSON.parse(process.argv[2]).map(([file, specifier]) => {
  service.openClientFile(file);
  const options = service.getDefaultProjectForFile(ts.server.toNormalizedPath(file), true).getCompilerOptions();
  return ts.resolveModuleName(specifier, file, options, ts.sys).resolvedModule?.resolvedFileName ?? null;
})));
"""

ASK_NODE = """
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
console.log(JSON.stringify(JSON.parse(process.argv[1]).map(([file, specifier]) => {
  try {
    if (file.endsWith(".cjs")) return createRequire(file).resolve(specifier);
    return fileURLToPath(import.meta.resolve(specifier, pathToFileURL(file)));
  } catch { return null; }
})));
"""


def config(options=None, **fields):
    usual = {"noLib": True, "module": "esnext", "moduleResolution": "bundler"}
    return json.dumps({"compilerOptions": usual | (options or {}), **fields})


def mapping(folder, **options):
    return {"paths": {"@/*": [f"{folder}/*"]}, **options}


PROJECTS = {
    "split/tsconfig.json": config(files=[], references=[{"path": "./tsconfig.node.json"}, {"path": "./configs"}]),
    "split/tsconfig.node.json": config(mapping("./server"), include=["server", "./*"], files=["src/[id]/server.ts"]),
    "split/configs/tsconfig.json": config(files=[], references=[{"path": "./app.json"}, {"path": "./spec.json"}]),
    "split/configs/app.json": config(
        mapping("../src"), include=["../src/**/*"], exclude=["../**/*.spec.ts", "../src/[id]"]
    ),
    "split/configs/spec.json": config(mapping("../fakes"), include=["../src/**/*.spec.ts"]),
    **empty("split/server/util.ts", "split/src/util.ts", "split/fakes/util.ts", "split/server/only.ts"),
    "shared/first.json": config(mapping("./wrong")),
    "shared/second.json": json.dumps({"compilerOptions": mapping("${configDir}/src"), "include": ["${configDir}/src"]}),
    "extends/tsconfig.json": config(extends=["../shared/first.json", "../shared/second"]),
    **empty("shared/wrong/util.ts", "extends/src/util.ts"),
    "outer/tsconfig.json": config(mapping("./lib")),
    "outer/inner/tsconfig.json": config(mapping("./src"), include=["src"]),
    **empty("outer/lib/util.ts", "outer/inner/src/util.ts"),
    "both/tsconfig.json": config(mapping("./typed")),
    "both/jsconfig.json": config(mapping("./plain"), include=["**/*.js"]),
    **empty("both/typed/util.ts", "both/plain/util.js"),
    "options/tsconfig.json": config(
        {"rootDirs": ["src", "made"], "moduleSuffixes": [".tv", ""], "customConditions": ["own"], "baseUrl": "."}
    ),
    "options/package.json": json.dumps({"imports": {"#a": {"other": "./x.ts", "own": "./y.ts", "default": "./x.ts"}}}),
    **empty("options/made/table.ts", "options/src/pad.tv.ts", "options/x.ts", "options/y.ts"),
}
PROJECT_IMPORTS = [
    *((f"split/{file}.ts", "@/util") for file in ("src/a", "server/a", "src/a.spec", "src/[id]/server", "top")),
    ("split/src/b.ts", "@/only"),
    *((file, "@/util") for file in ("extends/src/a.ts", "outer/inner/src/a.ts", "outer/inner/test/a.ts")),
    ("both/a.ts", "@/util"),
    ("both/b.js", "@/util"),
    ("options/src/a.ts", "./table"),
    ("options/src/b.ts", "./pad"),
    ("options/src/c.ts", "#a"),
    ("options/src/d.ts", "made/table"),
]

EXPORTS = {
    ".": {"worker": "./worker.js", "node": {"require": "./main.cjs", "import": "./main.js"}, "default": "./web.js"},
    "./parts/*": "./p/*.js",
    "./parts/*.js": "./p/*.js",
    "./parts/secret/*": None,
    "./web-only": {"node": None, "default": "./web.js"},
}
IMPORTS = {"#core": "core", "#parts/*": "core/parts/*", "#own": {"deno": "./x.js", "default": "./own.js"}}
LINKS = {"core": "workspace:*", "renamed": "workspace:core@*", "linked": "link:../../vendor/tool"}
PACKAGES = {
    "package.json": json.dumps({"workspaces": ["packages/*"]}),
    "packages/app/package.json": json.dumps(
        {"name": "app", "imports": IMPORTS, "exports": {"./me": "./own.js"}, "dependencies": LINKS}
    ),
    "packages/core/package.json": json.dumps({"name": "core", "exports": EXPORTS}),
    "vendor/tool/package.json": json.dumps({"name": "tool", "main": "start.js"}),
    **empty(*(f"packages/core/{name}" for name in ("worker.js", "main.cjs", "main.js", "web.js", "hidden.js"))),
    **empty("packages/core/p/a.js", "packages/core/p/secret/b.js", "packages/app/own.js", "packages/app/x.js"),
    **empty("vendor/tool/start.js", "packages/app/own.ts"),
}
SPECIFIERS = "core #core #parts/a #parts/secret/b core/parts/a.js core/hidden.js core/web-only #absent renamed linked"
PACKAGE_IMPORTS = [
    (f"packages/app/m{number}{extension}", specifier)
    for number, specifier in enumerate([*SPECIFIERS.split(), "./own.js", "#own", "app/me"])
    for extension in (".mjs", ".cjs")
]


def with_importers(files, imports):
    form = {True: 'require("{}")', False: 'import "{}"'}
    return files | {path: form[path.endswith(".cjs")].format(specifier) for path, specifier in imports}


def ours(files, imports):
    targets = {edge.source: edge.target for edge in links_of(files).edges}
    return {(path, specifier): targets.get(path) for path, specifier in imports}


def theirs(root, files, imports, *arguments):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    asked = json.dumps([[(root / path).as_posix(), specifier] for path, specifier in imports])
    found = json.loads(subprocess.run(["node", *arguments, asked], check=True, capture_output=True).stdout)
    return {each: path and Path(path).relative_to(root).as_posix() for each, path in zip(imports, found, strict=True)}


def test_the_config_that_holds_a_file_governs_it_as_in_tsserver(tmp_path):
    files = with_importers(PROJECTS, PROJECT_IMPORTS)
    typescript = str(CHECKOUT / "web/node_modules/typescript5")
    expected = theirs(tmp_path.resolve(), files, PROJECT_IMPORTS, "-e", ASK_TYPESCRIPT, typescript)
    assert [each for each, path in expected.items() if path is None] == [("split/src/b.ts", "@/only")]
    assert ours(files, PROJECT_IMPORTS) == expected


def test_imports_and_exports_lead_where_node_says(tmp_path):
    root, files = tmp_path.resolve(), with_importers(PACKAGES, PACKAGE_IMPORTS)
    (root / "node_modules").mkdir()
    for name, folder in {"core": "packages/core", "renamed": "packages/core", "linked": "vendor/tool"}.items():
        (root / "node_modules" / name).symlink_to(root / folder)
    flags = ("--experimental-import-meta-resolve", "--input-type=module", "-e")
    expected = theirs(root, files, PACKAGE_IMPORTS, *flags, ASK_NODE)
    assert sum(path is None for path in expected.values()) == 8
    assert ours(files, PACKAGE_IMPORTS) == expected


def manifest(*names, **fields):
    return json.dumps({"name": "app", "dependencies": dict.fromkeys(names, "1"), **fields})


KIT = {
    "package.json": manifest("@sveltejs/kit"),
    "svelte.config.js": "const config = { kit: { alias: { $ui: 'src/ui', '$db/*': 'db/*' } } }; export default config",
    "tsconfig.json": '{"extends": "./.svelte-kit/tsconfig.json"}',
    **empty("src/lib/index.ts", "src/lib/state.svelte.ts", "src/lib/Card.svelte", "src/ui/b.ts", "db/b.ts"),
}
MOVED_LIB = {"svelte.config.js": "export default { kit: { files: { lib: 'src/ui' } } }"}
NUXT = {
    "package.json": manifest("nuxt", "@nuxtjs/i18n"),
    "nuxt.config.ts": "export default defineNuxtConfig({ extends: ['./base'], alias: { '#b': '~/b' } })",
    "modules/env.ts": "nuxt.options.nitro.virtual['#env'] = ''",
    "tsconfig.json": '{"files": [], "references": [{"path": "./.nuxt/tsconfig.app.json"}]}',
    **empty("app/b.ts", "b.ts", "src/b.ts", "shared/c.ts", "base/nuxt.config.ts", "base/d.ts"),
}
NUXT_3 = NUXT | {"package.json": '{"dependencies": {"nuxt": "^3.9"}}'}
SITE = {"package.json": manifest(), **empty("docusaurus.config.js", "src/b.js", "src/theme/Own.js")}
IGNORING = {
    ".gitignore": "\ufeffdist\r\n*.js\r\n*.gen.ts\r\n/src/version.ts\r\nsrc/api/*\r\nlib/\r\n",
    "src/lib/b.ts": "",
}
PNPM = {"pnpm-workspace.yaml": "packages:\n- 'libs/**'\n- '!libs/old'\n"} | {
    f"{folder}/{file}": text
    for folder in ("libs/new", "libs/old", "samples/react")
    for file, text in {"package.json": manifest(name=folder.partition("/")[2]), "index.js": ""}.items()
}


@pytest.mark.parametrize(
    ("files", "specifier", "target"),
    [
        (KIT, "$lib", "src/lib/index.ts"),
        (KIT, "$lib/state.svelte", "src/lib/state.svelte.ts"),
        (KIT, "$lib/state.svelte.js", "src/lib/state.svelte.ts"),
        (KIT, "$lib/Card.svelte", "src/lib/Card.svelte"),
        (KIT, "$lib/missing", None),
        (KIT, "$ui/b", "src/ui/b.ts"),
        (KIT, "$db/b", "db/b.ts"),
        (KIT | MOVED_LIB, "$lib/b", "src/ui/b.ts"),
        *((KIT, each, "npm:@sveltejs/kit") for each in ("$app/state", "$env/static/private", "./$types")),
        ({}, "$app/state", None),
        (NUXT, "~/b", "app/b.ts"),
        (NUXT, "@@/b", "b.ts"),
        (NUXT, "#b", "app/b.ts"),
        (NUXT, "#shared/c", "shared/c.ts"),
        (NUXT, "#layers/base/d", "base/d.ts"),
        (NUXT, "#i18n", "npm:@nuxtjs/i18n"),
        *((NUXT, each, "virtual:nuxt") for each in ("#app", "#build/x", "#env")),
        *((NUXT, each, None) for each in ("~/missing", "#unknown")),
        (NUXT_3, "~/b", "b.ts"),
        (NUXT | {"nuxt.config.ts": "export default { srcDir: 'src/' }"}, "@/b", "src/b.ts"),
        (SITE, "@site/src/b", "src/b.js"),
        (SITE, "@site/src/missing", None),
        (SITE, "@theme/Own", "src/theme/Own.js"),
        (SITE, "@theme/Layout", "virtual:docusaurus"),
        ({}, "astro:content", "astro:content"),
        ({"package.json": manifest("unplugin-icons")}, "~icons/mdi/home", "virtual:unplugin-icons"),
        ({"env.d.ts": "declare module '~info' {}\ndeclare module '*.svg' {}"}, "~info", "virtual:~info"),
        ({"env.d.ts": "declare module '*.svg' {}"}, "@/missing.svg", None),
        (IGNORING, "../dist/a/b", "generated:dist"),
        (IGNORING, "./routes.gen", "generated:src/routes.gen.ts"),
        (IGNORING, "./version.js", "generated:src/version.ts"),
        (IGNORING, "./api/client", "generated:src/api/client"),
        *((IGNORING, each, None) for each in ("./missing", "./missing.js", "./lib/missing", "../../dist/a")),
        ({}, "../node_modules/left-pad/index.js", "npm:left-pad"),
        ({"tsconfig.json": config({"paths": {"react": ["./node_modules/@types/react"]}})}, "react", "npm:react"),
        ({"tsconfig.json": config({"paths": {"*": ["./node_modules/*", "./x/*"]}}), "x/b.ts": ""}, "b", "x/b.ts"),
        ({"package.json": '{"dependencies": {"old": "npm:@a/new@1"}}'}, "old/x", "npm:@a/new"),
        (PNPM, "new", "libs/new/index.js"),
        (PNPM, "old", "npm:old"),
        (PNPM, "react", "npm:react"),
        (PNPM | {"src/package.json": '{"dependencies": {"new": "npm:new"}}'}, "new", "libs/new/index.js"),
        (empty("src/b.css"), "!!style-loader!css-loader?modules!./b.css", "src/b.css"),
        (empty("src/b.svg"), "./b.svg#icon", "src/b.svg"),
        (empty("src/B.vue"), "./B", "src/B.vue"),
        (empty("src/b@2x.png"), "./b.png", "src/b@2x.png"),
        (empty("src/b.ts", "src/b.web.ts"), "./b", "src/b.ts"),
        (empty("src/b.ts"), "/src/b.ts", "src/b.ts"),
        (empty("public/b.svg"), "/b.svg?url", "public/b.svg"),
        ({"vite.config.js": "export default { root: 'src' }", **empty("b.ts", "src/b.ts")}, "/b.ts", "src/b.ts"),
        ({}, "/missing.ts", None),
        ({}, "https://cdn.example/a@1/b.js?min", "https:cdn.example"),
        ({}, "//cdn.example/b.js", "https:cdn.example"),
    ],
)
def test_conventions_and_bundler_syntax(files, specifier, target):
    assert target_of(files, "src/a.ts", f'import "{specifier}"') == target


@pytest.mark.parametrize("files", [KIT, NUXT])
def test_a_generated_base_config_costs_no_warning(files):
    assert links_of(files | {"src/a.ts": 'import "x"'}).warnings == []


def test_a_layer_looks_in_itself_and_then_in_the_application():
    assert target_of(NUXT, "base/a.ts", 'import "~/d"') == "base/d.ts"
    assert target_of(NUXT, "base/a.ts", 'import "~/b"') == "app/b.ts"


@pytest.mark.parametrize(
    ("files", "specifier"),
    [
        (empty("b.ios.tsx", "b.android.tsx"), "./b"),
        (empty("b/index.ts", "b/index.native.ts", "b/index.web.ts"), "./b"),
        ({"package.json": manifest("expo"), **empty("b.ts", "b.web.ts")}, "./b"),
        ({"package.json": manifest(browser={"./b.js": "./web.js"}), **empty("b.js", "web.js")}, "./b"),
    ],
)
def test_the_file_of_every_platform_is_a_target(files, specifier):
    links = links_of(files | {"a.ts": f'import "{specifier}"'})
    assert {edge.target for edge in links.edges} == files.keys() - {"package.json"}
    assert links.import_counts == {"in_tree": 1, "outside": 0, "unresolved": 0}


@pytest.mark.parametrize(
    ("importer", "target"), [("a.ios.ts", "b.ios.ts"), ("a.android.ts", "b.native.ts"), ("a.web.ts", "b.ts")]
)
def test_a_file_for_one_platform_gets_the_variant_for_it(importer, target):
    assert target_of(empty("b.ts", "b.ios.ts", "b.native.ts"), importer, 'import "./b"') == target


def test_a_call_reaches_the_function_of_every_platform():
    check_calls(
        {
            "main.ts": """
                import { open } from "./door";
                open(); // => open: import door.android.ts#open, door.ios.ts#open
            """,
            "door.ios.ts": "export function open() {}",
            "door.android.ts": "export function open() {}",
        }
    )
