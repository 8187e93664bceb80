"""Checks what is listed as unused in JavaScript. Each expected row is worked out by hand.

One repository holds a package for each case, so that one export answers them all.
"""

import json

import pytest

from query_core.dataset.unused import EntryPoints, Unused
from tests.helpers.cli import invoke
from tests.helpers.repository import Repository, day
from tests.query_core.helpers import Dataset


def manifest(**keys):
    return json.dumps({"private": True, **keys}, indent=2)


def needing(*names):
    return dict.fromkeys(names, "1.0.0")


def exporting(*names):
    return "".join(f"export function {name}() {{}}\n" for name in names)


VIEW = "<template><p /></template>\n"

APP = {
    "package.json": manifest(devDependencies=needing("vite", "vitest"), scripts={"dev": "vite", "test": "vitest"}),
    "index.html": '<script type="module" src="/src/main.ts"></script>\n',
    "src/main.ts": """\
import { shown, type Size } from "./parts";
import * as maths from "./maths";
import "./setup";
import { handed } from "./values";
const size: Size = maths.double(2);
import("./later").then(({ taken }) => taken(shown, size, [handed], "quotedName"));
new Worker(new URL("./worker.ts", import.meta.url));
""",
    "src/parts/index.ts": 'export { shown, passedOn } from "./shown";\nexport * from "./sizes";\n',
    "src/parts/shown.ts": "export const shown = 1;\nexport const passedOn = 2;\n",
    "src/parts/sizes.ts": "export type Size = number;\nexport interface Weight {\n  grams: number;\n}\n",
    "src/maths.ts": exporting("double", "triple", "tested"),
    "src/maths.test.ts": 'import * as maths from "./maths";\nvi.spyOn(maths, "tested");\n',
    "src/later.ts": exporting("taken", "notTaken"),
    "src/setup.ts": "console.log(1);\n",
    "src/worker.ts": exporting("onMessage"),
    "src/values.ts": """\
import { helper } from "./helper";
export function handed() { return inner(); }
export function inner() {}
export function abandoned() {
  return helper(privately());
}
function privately() { return abandoned; }
export const registered = register({});
export const Card = memo(() => null);
Card.displayName = "Card";
export function quotedName() {}
export function inTemplate() {}
@Injectable()
export class Service {}
// abandoned() is named here, which is no use.
""",
    "src/helper.ts": exporting("helper"),
    "src/orphan.ts": '// import "./helper";\nexport class Orphan {\n  method() {}\n}\n',
    "src/globals.ts": "export {};\ndeclare global { interface Window { app: 1 } }\n",
    "src/by-hand.ts": 'import { shown } from "./parts";\nconsole.log(shown);\n',
    "views/page.ejs": "<%= inTemplate() %>\n",
}
NAMED = {
    "package.json": manifest(scripts={"start": "node dist/server", "lint": "eslint src/linted.js"}),
    "Dockerfile": 'CMD ["node", "src/docker.js"]\n',
    "serverless.yml": "functions:\n  a:\n    handler: src/lambda.run\n",
    "template.yaml": "CodeUri: cloud/resize/\nHandler: index.onUpload\n",
    "cloud/resize/index.js": exporting("onUpload"),
    "main.tf": 'resource "aws_lambda_function" "mail" {\n  handler = "mail.onQueue"\n}\n',
    "cloud/mail.js": exporting("onQueue"),
    "cdk.json": '{"app": "node cloud/stack.js"}',
    "cloud/stack.js": 'new Lambda({ code: fromAsset(folder), handler: "thumbs.handler" });\n',
    "cloud/images/thumbs.js": exporting("handler"),
    "jest.config.js": 'module.exports = { setupFiles: ["<rootDir>/src/prepare"], covered: ["src/**/*.js"] };\n',
    "README.md": "See src/mentioned.js, and run\n\n    node src/documented.js\n",
    "docs/example.md": '```js\nimport { run } from "../src/mentioned";\n```\n',
    "biome.json": '{"files": {"ignore": ["src/linted.js"], "includes": ["!src/mentioned.js"]}}',
    "docs/guide.mdx": 'import Demo from "../src/demo";\n\n<Demo />\n',
    "src/server.ts": """\
const { kept } = require("./common");
const orders = require("./orders");
route(orders.list, require("./chained").first);
fork(path.join(__dirname, "child.js"));
connect({ entities: ["dist/**/*.entity.js"] }, kept);
connect({ models: [__dirname + "/**/*.model{.ts,.js}"], hooks: [`${__dirname}/hooks/*`] }, require("./Cased"));
""",
    "src/orders.js": "exports.list = () => 1;\nmodule.exports.archive = async function () {};\nexports.SIZE = 2;\n",
    "src/chained.js": "exports.first = () => exports.second();\nexports.second = () => 1;\n",
    "webpack.config.js": 'module.exports = { entry: ["popup"].map((name) => `./src/${name}.js`) };\n',
    **{f"src/{name}.js": exporting("run") for name in ["popup", "shop/cart.model", "hooks/audit", "cased"]},
    "src/common.js": "function kept() {}\nfunction dropped() {}\nmodule.exports = {\n  kept,\n  dropped,\n};\n",
    **{
        f"src/{name}.js": exporting("run")
        for name in ["docker", "lambda", "prepare", "mentioned", "documented", "demo", "child", "user.entity", "linted"]
    },
}
LIBRARY = {
    "package.json": json.dumps(
        {"name": "kit", "exports": {".": "./dist/index.js", "./locales/*": "./dist/locales/*.js"}}
    ),
    "src/index.ts": 'export * from "./api";\nexport { chosen } from "./inner";\n',
    "src/api.ts": exporting("offered"),
    "src/inner.ts": exporting("chosen", "hidden"),
    "src/locales/de.ts": exporting("german"),
}
NEXT = {
    "package.json": manifest(dependencies=needing("next", "react", "react-dom")),
    "src/app/test/page.tsx": 'import { Chart } from "./chart";\nexport const metadata = {};\nexport default Chart;\n',
    "src/app/test/chart.tsx": exporting("Chart"),
    "src/app/shop/table.tsx": exporting("Table"),
    "src/pages/api/ping.ts": "export default function ping() {}\n",
    "src/middleware.ts": exporting("middleware"),
}
NUXT = {
    "package.json": manifest(devDependencies={"nuxt": "^4.0.0"}),
    "nuxt.config.ts": "export default defineNuxtConfig({})\n",
    "app/pages/index.vue": """\
<script setup>
import { typed } from "~/composables/cart";
useCart(typed, resolveComponent("ByName"));
</script>
<template><base-card /></template>
""",
    "app/composables/cart.ts": exporting("useCart", "typed", "useWishes"),
    "content/index.md": "::in-prose\n::\n",
    "server/api/ping.ts": "export default defineEventHandler(() => 1)\n",
    **{f"app/components/{name}.vue": VIEW for name in ("base/Card", "ByName", "InProse", "global/Any", "Old")},
}
SVELTE = {
    "package.json": manifest(devDependencies=needing("@sveltejs/kit")),
    "src/routes/+page.svelte": '<script>import Nav from "$lib/Nav.svelte";</script>\n<Nav />\n',
    "src/hooks.server.js": exporting("handle"),
    "src/lib/Nav.svelte": "<nav></nav>\n",
    "src/lib/Old.svelte": "<nav></nav>\n",
}
ASTRO = {
    "package.json": manifest(dependencies=needing("astro"), scripts={"build": "astro build"}),
    "src/pages/index.astro": "<p></p>\n",
    "src/pages/terms.md": "---\nlayout: '../layouts/Prose.astro'\n---\n",
    "src/layouts/Prose.astro": "<slot />\n",
    "src/layouts/Old.astro": "<slot />\n",
}
PACKAGES = {
    "package.json": "\ufeff"
    + manifest(
        main="src/index.js",
        scripts={"check": "run-p a b && odd"},
        dependencies=needing("imported", "left-pad", "by-dead-code", "styles", "a-peer", "pino-pretty"),
        devDependencies=needing(
            "@types/imported",
            "@types/left-pad",
            "@types/node",
            "npm-run-all",
            "eslint-plugin-vue",
            "oddly-named",
            "run-by-python",
            "husky",
        ),
    ).replace("\n", "\r\n"),
    "package-lock.json": json.dumps(
        {
            "packages": {
                "node_modules/imported": {"peerDependencies": {"a-peer": "1"}},
                "node_modules/oddly-named": {"bin": {"odd": "odd.js"}},
                "node_modules/run-by-python": {"bin": {"type-server": "server.js"}},
            }
        }
    ),
    ".eslintrc.json": '{"extends": ["plugin:vue/recommended"]}',
    ".husky/pre-commit": "true\n",
    "tests/test_types.py": 'def test_types(run):\n    run(["type-server", "--stdio"])\n',
    "README.md": "It once used left-pad.\n",
    "src/index.js": 'import part from "imported/part";\npart({ target: "pino-pretty" });\n',
    "src/dead.js": 'export { default } from "by-dead-code";\n',
    "src/site.css": '@import "styles/base.css";\n',
}
UNKNOWN = {
    "computed/package.json": manifest(main="index.js", dependencies=needing("plugin")),
    "computed/index.js": "module.exports = (name) => require(name);\n",
    "computed/plugin.js": exporting("run"),
    "folder/package.json": manifest(main="index.js"),
    "folder/index.js": 'module.exports = (name) => require(path.join(__dirname, "jobs", name));\n',
    "folder/jobs/mail.js": exporting("run"),
    "folder/other/old.js": exporting("run"),
    "no-entry/package.json": manifest(),
    "no-entry/src/a.js": exporting("run"),
    "built/package.json": json.dumps({"name": "built", "main": "out/bundle.js"}),
    "built/src/a.js": exporting("run"),
    "loose/a.js": exporting("run"),
}
CONFIGURED = {
    "package.json": manifest(dependencies=needing("left-pad")),
    "src/start.js": 'import "./names";\nimport "./hidden/user";\n' + exporting("start"),
    "src/names.js": exporting("byId", "other"),
    "src/hidden/user.js": 'import { used } from "../for-excluded";\n',
    "src/for-excluded.js": exporting("used"),
}
CASES = {
    "app": APP, "named": NAMED, "library": LIBRARY, "next": NEXT, "nuxt": NUXT, "svelte": SVELTE, "astro": ASTRO,
    "packages": PACKAGES, "unknown": UNKNOWN, "configured": CONFIGURED,
    "ada": {"main.adb": "procedure Main is begin null; end Main;\n"},
}  # fmt: skip
CONFIG = """\
exclude = ["cases/configured/src/hidden/"]
entry_points = [
  "cases/configured/src/start.js", "cases/configured/src/names.js#by*", "cases/configured/package.json#left-pad",
]
"""


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("unused") / "repo")
    files = {f"cases/{case}/{path}": text for case, files in CASES.items() for path, text in files.items()}
    repo.commit("Start", {**files, "coresample.toml": CONFIG})
    return repo.export(source="none")


def rows_in(ask, case, **args):
    rows = ask("unused.list", scope=f"cases/{case}/", limit=100, **args)["rows"]
    inside = [row["node"]["path"].removeprefix(f"cases/{case}/") for row in rows]
    names = [path if row["kind"] == "file" else f"{path} {row['name']}" for path, row in zip(inside, rows, strict=True)]
    return dict(zip(names, rows, strict=True))


def test_an_application_lists_the_outermost_unused_things(ask):
    assert {name: (row["kind"], row["action"], row["lines"]) for name, row in rows_in(ask, "app").items()} == {
        "src/orphan.ts": ("file", "delete", 4),
        "src/helper.ts": ("file", "delete", 1),
        "src/values.ts abandoned": ("symbol", "delete", 3),
        "src/values.ts privately": ("symbol", "delete", 1),
        "src/values.ts Card": ("symbol", "delete", 2),
        "src/values.ts inner": ("export", "unexport", 0),
        "src/values.ts registered": ("export", "unexport", 0),
        "src/parts/sizes.ts Weight": ("symbol", "delete", 3),
        "src/parts/index.ts passedOn": ("export", "delete", 1),
        "src/parts/shown.ts passedOn": ("symbol", "delete", 1),
        "src/maths.ts triple": ("symbol", "delete", 1),
        "src/later.ts notTaken": ("symbol", "delete", 1),
    }


def test_rows_give_their_evidence_and_come_largest_first(ask):
    rows = rows_in(ask, "app")
    assert [row["lines"] for row in rows.values()] == sorted((row["lines"] for row in rows.values()), reverse=True)
    assert rows["src/helper.ts"]["evidence"] == "Only unused code uses it: abandoned in cases/app/src/values.ts."
    assert rows["src/parts/sizes.ts Weight"]["evidence"] == "Nothing refers to it, in its own file or in any other."
    assert rows["src/values.ts inner"]["evidence"] == "Only its own file uses it, so it need not be exported."
    assert "the call that creates it" in rows["src/values.ts registered"]["evidence"]
    assert rows["src/values.ts Card"]["span"] == {"startLine": 9, "endLine": 10}
    assert rows["src/orphan.ts"]["lastChanged"][:10] == day(0)[:10]


def test_what_only_tests_use_is_a_list_of_its_own(ask):
    assert list(rows_in(ask, "app", only_tests=True)) == ["src/maths.ts tested"]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("named", ["src/common.js dropped", "src/linted.js", "src/mentioned.js", "src/orders.js archive"]),
        ("library", ["src/inner.ts hidden"]),
        ("next", ["src/app/shop/table.tsx"]),
        ("nuxt", ["app/components/Old.vue", "app/composables/cart.ts useWishes"]),
        ("svelte", ["src/lib/Old.svelte"]),
        ("astro", ["src/layouts/Old.astro"]),
        ("configured", ["src/names.js other"]),
        ("unknown", ["folder/other/old.js"]),
        (
            "packages",
            ["package.json @types/left-pad", "package.json by-dead-code", "package.json left-pad", "src/dead.js"],
        ),
    ],
)
def test_entry_points_and_other_uses_keep_the_rest(ask, case, expected):
    assert sorted(rows_in(ask, case)) == expected


def test_a_dependency_has_its_line(ask):
    line = rows_in(ask, "packages", kind="dependency")["package.json left-pad"]["span"]["startLine"]
    assert '"left-pad"' in PACKAGES["package.json"].split("\n")[line - 1]


@pytest.mark.parametrize(
    ("folder", "why"),
    [
        ("computed", "index.js:1 loads modules by a computed name"),
        ("folder/jobs", "index.js:1 loads modules by a computed name"),
        ("no-entry", "We know no entry point of"),
        ("built", "We cannot find the sources"),
        ("loose", "No package.json lies above them"),
    ],
)
def test_what_cannot_be_judged_says_why(ask, folder, why):
    answer = ask("unused.list", scope=f"cases/unknown/{folder}/")
    assert (answer["measured"], answer["rows"]) == (False, [])
    assert why in answer["notJudged"][0]["reason"]


def test_another_language_does_not_read_as_clean(ask):
    answer = ask("unused.list", scope="cases/ada/")
    assert (answer["measured"], answer["languagesNotOffered"]) == (False, ["ada"])
    assert "ada" in ask("unused.list")["summary"]


def test_an_older_snapshot_is_not_measured(ask):
    dataset = Dataset(ask)
    for section in (Unused, EntryPoints):
        del dataset.manifest.snapshots[0].sections[section.name]
    answer = dataset.open()("unused.list")
    assert (answer["measured"], answer["rows"], answer["summary"][:12]) == (False, [], "Not measured")


def test_a_node_says_what_it_is_part_of_or_why_it_is_an_entry_point(ask):
    assert ask("unused.list", scope="cases/app/src/orphan.ts#Orphan.method")["rows"][0]["kind"] == "file"
    entry = ask("unused.list", scope="cases/next/src/middleware.ts")["entryPoint"]
    assert entry == "It is an entry point: Next.js loads it by its path."


def test_the_terminal_lists_rows_and_gaps(ask):
    printed = invoke("unused", "cases/unknown", "--from", ask.path).stdout
    assert "cases/unknown/folder/other/old.js" in printed
    assert "We know no entry point of cases/unknown/no-entry/package.json." in printed


def test_a_check_warns_of_what_the_branch_left_unused(repo):
    files = {
        "package.json": manifest(main="main.js", dependencies=needing("left-pad")),
        "main.js": 'import { pad, other } from "./text";\npad(other);\n',
        "text.js": 'import left from "left-pad";\nexport const pad = () => left;\n' + exporting("other", "longDead"),
        "old.js": exporting("one", "two", "three"),
        "coresample.toml": 'entry_points = ["gone.js", "text.js#gone"]\n',
    }
    repo.commit("Start", files)
    repo.move("old.js", "moved.js")
    repo.commit("Stop padding", {"main.js": 'import { other } from "./text";\nother();\n'})
    done = invoke("check", "--base", "HEAD~1", cwd=repo.path)
    section = done.stdout.partition("Left unused")[2]
    assert done.returncode == 0
    assert "pad in text.js:2" in section
    assert "left-pad in package.json:5" in section
    assert "longDead" not in section
    assert "moved.js" not in section
    assert 'entry_points: "gone.js" matches no file.' in done.stderr
    assert 'entry_points: "text.js#gone" matches no symbol.' in done.stderr
