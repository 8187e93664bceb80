"""Checks Vue, Svelte and Astro components and HTML pages against cases that were worked by hand."""

import random
from textwrap import dedent

import pytest

from coresample.extract.languages import language_of, language_of_content
from tests.extract.inline import facts_of, outline, symbols_of
from tests.resolve.marked import Solved

LIBRARY = {
    "lib.js": "".join(f"export function {name}() {{}}\n" for name in ("save", "show", "item", "fade")),
    "Card.vue": "<template><p /></template>\n",
    "Card.svelte": "<p />\n",
    "Card.astro": "<p />\n",
}


def calls(path: str, source: str) -> list[str]:
    """Return the line and the target of each call in a file that reaches a function of the project."""
    solved = Solved({**LIBRARY, path: dedent(source).removeprefix("\n")})
    assert solved.facts[path].syntax_error_line is None
    verdicts = (
        (line, verdict.partition(": ")[2].split(" ", 1)) for at, line, _, verdict in solved.sites() if at == path
    )
    return sorted(f"{line} {words[1]}" for line, words in verdicts if len(words) > 1)


def scores(path: str, source: str) -> tuple[int, int, int]:
    assert facts_of(path, source).syntax_error_line is None
    found = symbols_of(path, source)["template"].complexity
    return found.cyclomatic, found.own_cognitive, found.nesting


def test_a_vue_template_calls_what_it_renders_and_runs():
    source = """
        <template>
          <my-card @click="save" :title="a &amp;&amp; show(a)" />
          <li v-for="(item, save) in item()" @click="save">{{ item() }}</li>
          <MyCard v-slot="{ show }: Slot" :a="show()">
            {{ show() }} <!-- {{ save() }} -->
          </MyCard>
          <component :is="MyCard" @[item()].stop="a++; save() // Why." />
          <p v-pre>{{ save() }} <p /></p><button :later="save" />
        </template>
        <script setup lang="ts" generic="T extends Item">
        import MyCard from "./Card.vue"
        import { save, show, item } from "./lib.js"
        </script>
    """
    card = "Card.vue#template"
    assert calls("App.vue", source) == [
        *(f"2 {card}", "2 lib.js#save", "2 lib.js#show", "3 lib.js#item", f"4 {card}", "4 lib.js#show"),
        *(f"7 {card}", "7 lib.js#item", "7 lib.js#save"),
    ]


def test_the_options_api_gives_the_template_its_names():
    source = """
        <template>
          <tile @click="save" :a="show()" :b="reset()" :c="item()" />
        </template>
        <script>
        import Card from "./Card.vue"
        import { save, show, item } from "./lib.js"
        export default defineComponent({
          components: { Tile: Card },
          props: ["item"],
          setup() { function reset() {}; return { reset } },
          mounted() { this.save() },
          methods: { async save() { save() }, show },
        })
        </script>
    """
    assert calls("App.vue", source) == [
        *("1 default.setup", "11 default.methods.save", "12 lib.js#save"),
        *("2 Card.vue#template", "2 default.methods.save", "2 default.setup.reset", "2 lib.js#show"),
    ]


def test_an_async_component_and_a_class_component_are_followed():
    source = """
        <template><Lazy @click="go" /></template>
        <script lang="ts">
        const Lazy = defineAsyncComponent(() => import("./Card.vue"))
        @Component({ components: { Lazy } })
        export default class App extends Vue {
          @Prop() size!: number
          go(): void {}
        }
        </script>
    """
    assert calls("App.vue", source) == ["1 App.go", "1 Card.vue#template"]


def test_an_unimported_tag_is_a_free_component_and_a_prop_is_no_free_name():
    source = """
        <script setup lang="ts">
        interface Props {
          account: Account
          size?: number
        }
        defineProps<Props>()
        </script>
        <template><status-card :a="getName(account, size)" v-focus /><Transition><div /></Transition></template>
    """
    free = {(each.name, each.is_component) for each in facts_of("a.vue", source).free_names if not each.type_only}
    assert free == {("StatusCard", True), ("getName", False), ("vFocus", False)}


def test_both_vue_scripts_and_a_src_are_read():
    source = """
        <script lang="tsx">
        export const icon = () => <i />
        </script>
        <script setup lang="tsx">
        const template = 1
        </script>
        <template><p /></template>
        <style src="./a.css"></style>
    """
    assert outline("a.vue", source) == ["function icon 2-2", "constant template 5-5", "function template~2 7-7"]
    facts = facts_of("a.vue", source)
    assert (facts.exports["default"], [each.specifier for each in facts.imports]) == ("template~2", ["./a.css"])


def test_a_svelte_template_calls_what_it_renders_and_runs():
    source = """
        <script lang="ts">
          import Card from "./Card.svelte";
          import { save, show, item, fade } from "./lib.js";
        </script>
        <Card onclick={save} title="It's {show("}")}" only={item} let:item>{item()}</Card>
        {#each item() as { item }, save (item.id)}
          <p on:click|once={save} transition:fade use:show={1}>{item()}</p>
        {:else}{item()}{/each}
        {#await show() then show}{show()}{:catch save}{save()}{show()}{/await}
        {#snippet row(item: Item)}{@const save = item}{save()}{fade(`${"}"}`)}{/snippet}
        {@render row(1)}<svelte:self /><svelte:component this={Card} />
    """
    card = "Card.svelte#template"
    assert calls("App.svelte", source) == [
        *("10 lib.js#fade", f"11 {card}", "11 template", "11 template.row"),
        *(f"5 {card}", "5 lib.js#save", "5 lib.js#show", "6 lib.js#item", "7 lib.js#fade", "7 lib.js#show"),
        *("8 lib.js#item", "9 lib.js#show", "9 lib.js#show"),
    ]


def test_a_parent_may_call_what_a_svelte_instance_exports():
    source = "<script module>export function shared() {}</script>\n<script>export function reset() {}</script>"
    symbols = symbols_of("a.svelte", source)
    assert (symbols["shared"].exposure, symbols["reset"].exposure) == (None, "value")


def test_reading_a_store_uses_it():
    facts = facts_of("a.svelte", '<script>import { user, other } from "$lib/a"; let a = $state(1)</script>{$user.name}')
    assert {name.name: name.uses for name in facts.imports[0].names} == {"user": {"": 1}, "other": {}}


def test_an_astro_component_keeps_its_client_script_apart():
    source = """
        ---
        import Card from "./Card.astro";
        import { save, show, item } from "./lib.js";
        const rule = "---";
        ---
        <Card a={show()} b=`${save()}` c="{item()}" />
        {list.map((item) => <><Card>It's {item()}</Card><br></>)}
        {a < b ? <p>{item()}</p> : null}{/* save() */}
        <script>
          function save() {}
          save();
        </script>
    """
    card = "Card.astro#template"
    assert calls("App.astro", source) == [
        "11 save",
        f"6 {card}",
        "6 lib.js#save",
        "6 lib.js#show",
        f"7 {card}",
        "8 lib.js#item",
    ]


BRANCHES = {
    "a.vue": ("<template>{}</template>", '<p v-if="a">{}</p>', '<p v-for="a in b">{}</p>'),
    "a.svelte": ("{}", "{{#if a}}{}{{/if}}", "{{#each b as a}}{}{{/each}}"),
    "a.astro": ("{}", "{{a && <p>{}</p>}}", "{{b.map((a) => (<p>{}</p>))}}"),
}


@pytest.mark.parametrize("path", BRANCHES)
def test_nested_branches_count_in_full_and_siblings_do_not(path):
    whole, branch, loop = BRANCHES[path]
    nested = ""
    for _ in range(8):
        nested = branch.format(nested)
    assert scores(path, whole.format(loop.format(nested))) == (10, sum(range(1, 10)), 9)
    assert scores(path, whole.format(branch.format("") * 3)) == (4, 3, 1)
    assert scores(path, whole.format(branch.format("") * 30)) == (31, 5, 1)
    assert scores(path, whole.format(branch.format(branch.format("")) * 10)) == (21, 30, 2)


def test_else_branches_score_as_in_a_function():
    assert scores("a.vue", '<template><p v-if="a" /><!-- b --><p v-else-if="b || c" /><p v-else /></template>')[:2] == (
        4,
        4,
    )
    assert scores("a.svelte", "{#if a}<p>{:else if b || c}<p>{:else}<p>{/if}")[:2] == (4, 4)


def test_only_a_script_gets_advice():
    body = "function f(a) {\n" + "if (a) {\n" * 5 + "g(a)\n" + "}\n" * 6
    markup = '<p v-if="a">\n' * 6 + "</p>" * 6
    symbols = symbols_of("a.vue", f"<template>\n{markup}</template>\n<script setup>\n{body}</script>")
    assert (symbols["template"].advice, symbols["f"].advice.guard.line) == (None, 11)


def test_hashes_follow_markup_and_styles_but_not_comments():
    def hashes(markup, style="a"):
        facts = facts_of("a.vue", f"<template>\n{markup}\n</template>\n<style>{style}</style>")
        return facts.symbols[0].body_hash, facts.top_level_hash

    plain = hashes("<p>a</p>")
    assert hashes("<!-- b -->\n  <p>a</p>") == plain
    assert [new == old for new, old in zip(hashes("<p>b</p>"), plain, strict=True)] == [False, True]
    assert [new == old for new, old in zip(hashes("<p>a</p>", "b"), plain, strict=True)] == [True, False]


@pytest.mark.parametrize(
    ("path", "source"),
    [("a.vue", "<template>\n{{ a </template>"), ("a.svelte", "<p>\n{/if}"), ("a.astro", "<p>\n{a && <b>")],
)
def test_broken_markup_is_a_syntax_error_at_its_line(path, source):
    assert facts_of(path, source).syntax_error_line == 2


@pytest.mark.parametrize("path", BRANCHES)
def test_no_text_breaks_a_reader(path):
    pieces = [
        "<template>",
        "</template>",
        "<script>",
        "</script>",
        "<A",
        "<p",
        "</p>",
        ">",
        "/>",
        "{",
        "}",
        "{{",
        "}}",
        '"',
        "'",
        "`",
        "${",
        "=",
        'v-for="',
        "v-if",
        "#a",
        ":is=",
        "<!--",
        "-->",
        "{#if",
        "{#each",
        "{#await",
        "{#snippet",
        "{:else}",
        "{/if}",
        "as",
        ",",
        "(",
        ")",
        "---",
        "<>",
        "</>",
        "/",
        "//",
        "é",
        "export",
        "default{",
        "methods:{",
        "v-pre",
        "let:",
    ]
    generator = random.Random(1)
    for _ in range(300):
        text = "".join(piece + generator.choice(("", " ", "\n")) for piece in generator.choices(pieces, k=12))
        symbols = language_of(path).extract(text).symbols
        assert all(1 <= each.start_line <= each.end_line <= text.count("\n") + 1 for each in symbols), text


@pytest.mark.parametrize(
    "page",
    [
        "<p>Prose</p><script>classic()</script><!-- <script src='a.js'></script> -->",
        '<script src="https://example.com/a.js"></script><script src="/assets/index-B3x9kQ2z.js"></script>',
        """<script src="{% static 'a.js' %}"></script><script type="module">f({{ data }})</script>""",
        '<meta name="generator" content="Docutils"><script src="_static/a.js"></script>',
        '<script type="importmap">{}</script><script type="text/template" src="a.html"></script>',
    ],
)
def test_most_pages_are_not_code(page):
    assert language_of_content("index.html", page.encode()) is None


APP = """<script setup>
import { save } from "./lib.js"
function go() { save(1) }
</script>
<template>
<p @click="go">A</p>
</template>
"""
PAGE = """<script src="lib.js?v=2"></script>
<script src="built.js"></script>
<script type="module">
import { show } from "./lib.js"
function start() { show(1) }
</script>
<p onclick="fade()">
"""


def test_an_export_has_components_and_pages(repo):
    others = {
        "Old.vue": '<template lang="pug">\np(@click="item")\n</template>\n',
        "view.html": '{{ user.greet }}<script type="module" src="/static/gone.js"></script>',
        "user.py": "class User:\n    def greet(self): pass\n",
    }
    repo.commit(files={"lib.js": LIBRARY["lib.js"], "App.vue": APP, "index.html": PAGE, **others})
    repo.commit(files={"App.vue": APP.replace(">A<", ">B<")})
    repo.commit(files={"App.vue": APP.replace(">A<", ">C<"), "index.html": PAGE.replace("show(1)", "show(2)")})
    ask = repo.export()

    def callers(symbol):
        answer = ask("calls.callers", id=symbol)
        rows = [(row["node"]["id"], row["line"]) for row in answer["rows"]]
        return rows, [spot["code"] for spot in answer["blindSpots"]]

    assert callers("App.vue#go") == ([("App.vue#template", 6)], [])
    assert ask("entity.get", id="App.vue#template")["node"]["name"] == "<App>"
    assert callers("lib.js#show") == ([("index.html#start", 5)], [])
    assert callers("App.vue#template") == ([], ["framework"])
    for only_mentioned in ("lib.js#item", "lib.js#fade", "user.py#User.greet"):
        assert "unparsed_file" in callers(only_mentioned)[1]
    commits = [ask("history.list", id=each)["total"] for each in ("App.vue#template", "App.vue#go", "index.html#start")]
    assert commits == [3, 1, 2]
    summary = ask("summary.get")
    assert {row["name"]: row["files"] for row in summary["languages"]} == {
        "vue": 2,
        "html": 1,
        "javascript": 1,
        "python": 1,
    }
    assert summary["completeness"]["imports"] == {"in_tree": 3, "outside": 0, "unresolved": 0}
    assert "symbol_cognitive" not in ask("entity.get", id="Old.vue#template")["metrics"]
    assert [row["name"] for row in ask("overview.get")["unparsed"]["languages"]] == ["Pug", "HTML templates"]
