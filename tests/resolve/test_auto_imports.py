"""Checks the names that a framework imports for a file.

The expected files are those in the declarations that `nuxt prepare` 4.4 writes for `NUXT`, and that the two unplugin
packages write for `VITE`. Pinia's follow its manual.
"""

import pytest

from tests.extract.inline import check_links, links_of
from tests.resolve.marked import Solved

COMPONENT = "<template><p /></template>"


def exporting(name: str) -> str:
    return f"export function {name}() {{}}"


NUXT = {
    "package.json": '{"name": "shop", "devDependencies": {"nuxt": "^4.0.0"}}',
    "nuxt.config.ts": """
export default defineNuxtConfig({
  modules: ["@pinia/nuxt"],
  imports: { dirs: ["composables/deep/**", "~/extra"], imports: [{ name: "one", as: "listed", from: "~/lib/list" }] },
  components: [{ path: "~/flat", pathPrefix: false, prefix: "Ui" }, "~/components"],
})""",
    "modules/pay/index.ts": """
import { addComponent, addImportsDir, createResolver, defineNuxtModule } from "nuxt/kit"
export default defineNuxtModule({ setup() {
  const { resolve } = createResolver(import.meta.url)
  addImportsDir(resolve("./runtime"))
  addComponent({ name: "pay-button", filePath: resolve("./runtime/Button.vue") })
} })""",
    "modules/pay/runtime/pay.ts": exporting("pay"),
    "app/composables/cart.ts": f"{exporting('useCart')}\nexport interface Cart {{}}",
    "app/composables/index.ts": 'export * from "./nested/star"',
    "app/composables/nested/star.ts": exporting("starred"),
    "app/composables/nested/index.ts": exporting("nested"),
    "app/composables/deep/a/b.ts": exporting("deep"),
    "app/composables/cart.test.ts": exporting("tested"),
    "app/utils/format-price.ts": "export default function () {}",
    "app/extra/more.ts": exporting("more"),
    "app/lib/list.ts": exporting("one"),
    "app/stores/user.ts": exporting("useUser"),
    "shared/utils/both.ts": exporting("both"),
    "server/utils/db/query.ts": exporting("query"),
    "layers/base/nuxt.config.ts": "export default defineNuxtConfig({})",
    "layers/base/app/composables/base.ts": f"{exporting('useBase')}\n{exporting('useCart')}",
    **dict.fromkeys(
        [
            *("app/components/base/BaseButton.vue", "app/components/base/form/Input.vue", "app/flat/deep/Chip.vue"),
            *("app/components/user-card/index.vue", "app/components/Map.client.vue", "app/components/Map.server.vue"),
            *("app/components/status/edit/StatusEditHistory.vue", "app/components/HTMLView/HTMLViewer.vue"),
            *("layers/base/app/components/global/Logo.vue", "layers/base/app/components/BaseButton.vue"),
            "modules/pay/runtime/Button.vue",
        ],
        COMPONENT,
    ),
}
VITE = {
    "package.json": '{"name": "site"}',
    "vite.config.ts": """
import AutoImport from "unplugin-auto-import/vite"
import Components from "unplugin-vue-components/vite"
export default { plugins: [AutoImport({ imports: ["vue"], dirs: ["src/composables"] }), Components()] }""",
    "src/composables/dark.ts": exporting("toggleDark"),
    "src/components/forms/the-counter.vue": COMPONENT,
}


def targets(files: dict[str, str], path: str, code: str) -> list[str]:
    return [edge.target for edge in links_of(files | {path: code}).edges if edge.source == path]


@pytest.mark.parametrize(
    ("name", "in_app", "on_server"),
    [
        ("useCart", "app/composables/cart.ts", None),
        ("starred", "app/composables/nested/star.ts", None),
        ("nested", None, None),
        ("tested", None, None),
        ("deep", "app/composables/deep/a/b.ts", None),
        ("formatPrice", "app/utils/format-price.ts", None),
        ("more", "app/extra/more.ts", None),
        ("listed", "app/lib/list.ts", None),
        ("useUser", "app/stores/user.ts", None),
        ("useBase", "layers/base/app/composables/base.ts", None),
        ("pay", "modules/pay/runtime/pay.ts", None),
        ("both", "shared/utils/both.ts", "shared/utils/both.ts"),
        ("query", None, "server/utils/db/query.ts"),
    ],
)
def test_a_free_name_leads_to_the_scanned_export_of_its_side(name, in_app, on_server):
    links = links_of(NUXT | dict.fromkeys(("app/plugins/a.ts", "server/api/a.ts"), f"{name}()"))
    found = {edge.source: edge.target for edge in links.edges}
    assert (found.get("app/plugins/a.ts"), found.get("server/api/a.ts")) == (in_app, on_server)


@pytest.mark.parametrize(
    ("tag", "files"),
    [
        ("BaseButton", ["app/components/base/BaseButton.vue"]),
        ("base-form-input", ["app/components/base/form/Input.vue"]),
        ("LazyUserCard", ["app/components/user-card/index.vue"]),
        ("StatusEditHistory", ["app/components/status/edit/StatusEditHistory.vue"]),
        ("HTMLViewHTMLViewer", ["app/components/HTMLView/HTMLViewer.vue"]),
        ("Map", ["app/components/Map.client.vue", "app/components/Map.server.vue"]),
        ("UiChip", ["app/flat/deep/Chip.vue"]),
        ("Logo", ["layers/base/app/components/global/Logo.vue"]),
        ("PayButton", ["modules/pay/runtime/Button.vue"]),
        ("Input", []),
    ],
)
def test_a_tag_leads_to_the_component_that_its_path_names(tag, files):
    assert targets(NUXT, "app/pages/a.vue", f"<template><{tag} /></template>") == files


def test_a_component_can_be_named_by_a_string():
    assert targets(NUXT, "app/a.ts", 'resolveComponent("user-card")') == ["app/components/user-card/index.vue"]


def test_a_layer_gets_the_files_of_the_application_that_replace_its_own():
    assert targets(NUXT, "layers/base/app/plugins/a.ts", "useCart()") == ["app/composables/cart.ts"]


def test_what_the_file_declares_is_not_imported():
    code = "function f(useCart) { useCart(more) }\nconst more = 1\nlet a: [deep: number]\nnew Map()"
    assert targets(NUXT, "app/plugins/a.ts", code) == []


def test_a_package_without_the_framework_imports_nothing():
    assert targets(NUXT | {"tools/package.json": '{"name": "tools"}'}, "tools/a.ts", "useCart()") == []


def test_the_edges_are_implied_and_of_their_kind():
    page = '<script setup lang="ts">\nlet a: Cart\n</script>\n<template>\n<LazyLogo />\n{{ more(more()) }}</template>'
    edges = [edge for edge in links_of(NUXT | {"app/a.vue": page}).edges if edge.source == "app/a.vue"]
    found = [(each.weight, site.start_line, site.type_only, site.deferred) for each in edges for site in each.sites]
    assert found == [(1, 2, True, False), (2, 6, False, False), (1, 5, False, True)]
    assert all(site.implied for edge in edges for site in edge.sites)


def test_the_same_names_can_be_imported_even_if_nothing_is_automatic():
    code = 'import { useCart as cart } from "#imports"\nimport { Logo } from "#components"\ncart(Logo, starred())'
    config = "export default defineNuxtConfig({ imports: { autoImport: false } })"
    check_links(
        NUXT | {"nuxt.config.ts": config, "app/a.ts": code},
        "app/a.ts",
        *("imports app/composables/cart.ts 1", "references app/composables/cart.ts#useCart 1"),
        "imports layers/base/app/components/global/Logo.vue 1",
        "references layers/base/app/components/global/Logo.vue#template 1",
    )


def test_calls_reach_what_is_imported():
    page = "<script setup>\nuseCart()\nunheard()\n</script>\n<template>\n<Map />\n{{ formatPrice() }}</template>"
    sites = Solved(NUXT | {"app/a.vue": page}).sites()
    assert [(line, verdict) for path, line, _, verdict in sites if path == "app/a.vue"] == [
        (2, "useCart: import app/composables/cart.ts#useCart"),
        (3, "unheard: undetermined"),
        (6, "Map: import app/components/Map.client.vue#template, app/components/Map.server.vue#template"),
        (7, "formatPrice: import app/utils/format-price.ts#default"),
    ]


def test_a_bundlers_plugins_scan_their_folders():
    found = targets(VITE, "src/App.vue", '<template><TheCounter @click="toggleDark()" /></template>')
    assert found == ["src/components/forms/the-counter.vue", "src/composables/dark.ts"]


def test_scanned_files_that_export_the_scan_itself_end():
    files = NUXT | {"app/utils/all.ts": 'export * from "#imports"\nexport * from "./all"'}
    assert targets(files, "app/a.ts", "more()") == ["app/extra/more.ts"]


def test_an_extended_folder_of_another_framework_is_no_layer():
    files = {
        "web/package.json": NUXT["package.json"],
        "web/nuxt.config.ts": 'export default defineNuxtConfig({ extends: ["../api"] })',
        "web/app/composables/cart.ts": exporting("useCart"),
        "api/package.json": '{"name": "api", "devDependencies": {"nitropack": "^2.0.0"}}',
    }
    assert targets(files, "web/app/a.ts", "useCart()") == ["web/app/composables/cart.ts"]
