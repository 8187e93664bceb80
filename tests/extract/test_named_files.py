"""Checks the files that JavaScript names without an import statement. The cases follow Vite's and webpack's manuals."""

import pytest

from tests.extract.inline import check_links, empty, links_of

FILES = {
    "package.json": '{"name": "app"}',
    "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
    **empty("src/work.ts", "src/logo.svg", "src/types.d.ts", "public/sw.js", "src/locales/en.json"),
    **empty("src/locales/de.json", "src/locales/old/fr.json", "src/pages/index.ts", "src/pages/a.ts"),
    **empty("src/pages/a.test.ts", "src/pages/deep/b.js", "src/pages/.hidden.ts"),
}
LOCALES = ["locales/de.json", "locales/en.json"]
PAGES = ["pages/a.test.ts", "pages/a.ts", "pages/index.ts"]


@pytest.mark.parametrize(
    ("code", "targets", "kind"),
    [
        ('new Worker(new URL("./work.ts", import.meta.url), { type: "module" })', ["work.ts"], " deferred"),
        ('new SharedWorker(new URL("work.js?v=1", import.meta.url))', ["work.ts"], " deferred"),
        ('new URL(\n"@/logo.svg#icon", import.meta.url).href', ["logo.svg"], " deferred"),
        ("new URL(`./locales/${code}.json`, import.meta.url)", LOCALES, " deferred"),
        ('new Worker("./work.js")', ["work.ts"], " deferred"),
        ('import Work from "./work?worker"', ["work.ts"], " deferred"),
        ('context.audioWorklet.addModule("work.js")', ["work.ts"], " deferred"),
        ('importScripts("https://example.com/work.js", "work.js")', ["work.ts"], ""),
        ('require.resolve("./work")', ["work.ts"], " deferred"),
        ('import.meta.resolve("@/work")', ["work.ts"], " deferred"),
        ('import.meta.glob("./pages/*.ts")', PAGES, " deferred"),
        ('import.meta.glob<Page>("/src/pages/*.ts", { eager: true })', PAGES, ""),
        ('import.meta.glob("./pages/*.ts", { eager: true, query: "?raw" })', PAGES, " deferred"),
        ('import.meta.glob("./*.ts", { base: "./pages" })', PAGES, " deferred"),
        ('import.meta.glob("./pages/!(*.test).ts")', PAGES[1:], " deferred"),
        (
            'import.meta.glob(["@/pages/**/*.{ts,js}", "!**/*.test.ts", "!./pages/index.ts"])',
            ["pages/a.ts", "pages/deep/b.js"],
            " deferred",
        ),
        (r'require.context("./locales", true, /^\.\/(en|old\/\w+)\.json$/)', [LOCALES[1], "locales/old/fr.json"], ""),
        (r'require.context("@/locales", false, /\.JSON$/i, "lazy")', LOCALES, " deferred"),
        ('import.meta.webpackContext("./locales", { recursive: false })', LOCALES, ""),
        ("import(`./locales/${code}.json`)", LOCALES, " deferred"),
        ('require("./locales/" + code)', LOCALES, " deferred"),
        ('/// <reference path="types.d.ts" />', ["types.d.ts"], " type-only"),
        ('/** @param {Map<string, { a: import("./work").Job }>} a */', ["work.ts"], " type-only"),
        ('/**\n * @import { Job,\n * Other } from "./work.js"\n */', ["work.ts"], " type-only"),
    ],
)
def test_a_named_file_is_an_edge_of_its_kind(code, targets, kind):
    check_links(FILES | {"src/main.ts": code}, "src/main.ts", *(f"imports src/{each} 1{kind}" for each in targets))


def test_an_address_from_the_top_of_the_site_is_in_the_public_folder():
    code = 'await navigator.serviceWorker?.register("/sw.js")'
    check_links(FILES | {"src/main.ts": code}, "src/main.ts", "imports public/sw.js 1 deferred")


@pytest.mark.parametrize(
    "code",
    [
        'new URL("./pages", import.meta.url); new URL("./pages/", import.meta.url); new URL(".", import.meta.url)',
        'new Worker(new URL("../dist/work.js", import.meta.url)); require.resolve("./built")',
        'new URL("./work.ts", location.href); new URL("./work.ts"); new Worker(path)',
        '// new Worker("./work.js")\nconst text = `new Worker("./work.js")`',
        '/** Call import("./work") first.\n * @example\n * await import("./work")\n * @param {A} a import("./work") */',
        '/// <reference path="../.next/types/routes.d.ts" />',
        "import(`./${name}`); import(`${folder}/work.ts`)",
        'require.context("./pages", true, /(a+)+$/); require.context("./pages", true, /(?<a/)',
    ],
)
def test_what_names_no_file_is_neither_an_edge_nor_broken(code):
    check_links(FILES | {"src/main.ts": code}, "src/main.ts")


def test_a_missing_worker_that_no_build_makes_is_broken():
    code = 'new Worker(new URL("./gone.ts", import.meta.url))'
    check_links(FILES | {"src/main.ts": code}, "src/main.ts", "unresolved ./gone.ts")


def test_a_glob_that_leads_nowhere_is_noted_for_the_selection_of_tests():
    globs = {"a.ts": '["./src/*.ts", "~unknown/*.ts"]', "b.ts": "patterns", "c.ts": '"./src/*.ts"'}
    links = links_of(FILES | {path: f"import.meta.glob({written})" for path, written in globs.items()})
    assert links.with_unknown_globs == {"a.ts", "b.ts"}


def test_a_glob_over_thousands_of_files_is_one_import():
    icons = empty(*(f"icons/{index % 50}/{index}.svg" for index in range(5000)))
    links = links_of(icons | {"main.js": 'import.meta.glob("./icons/**/*.svg")'})
    assert (len(links.edges), links.import_counts["in_tree"]) == (5000, 1)
