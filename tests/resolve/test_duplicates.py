"""Tests the search for copied code on the facts of files. Each case plants its copies, so their lines are known."""

import random
import re
from types import SimpleNamespace

import pytest

from coresample.extract.file_facts import FileFacts
from coresample.extract.languages import language_of
from coresample.pipeline.duplicate_sections import duplicate_sections
from coresample.resolve.duplicates.finder import Finder
from coresample.resolve.duplicates.repeats import BARRIER, maximal_repeats
from tests.helpers.copies import SETTLE, renamed
from tests.helpers.notebooks import line_of, notebook

# LET and each statement's end are filled in for each language.
BRACES = """\
    LET total = start(orders, "open");
    LET count = 0;
    while (count < limit) {
        LET price = lookup(orders, count) * rate;
        if (price > limit && count != 3) {
            total = total + clamp(price, limit);
        } else {
            report(orders, price - total);
        }
        count = count + 1;
    }
    return finish(total, count);
"""
RUBY = re.sub(r"(?m)^( *)\}$", r"\1end", BRACES.replace("} else {", "else").replace(" {", "").replace("LET ", ""))
ADA = RUBY.replace(" = ", " := ").replace("&&", "and").replace("!=", "/=").replace("limit)\n", "limit) loop\n", 1)
ADA = (
    ADA.replace("3)\n", "3) then\n")
    .replace("        end\n", "        end if;\n")
    .replace("    end\n", "    end loop;\n")
)


def braces(header, let, imports):
    return imports, f"{header} {{\n{BRACES.replace('LET ', let)}}}\n"


TYPED = "int settle(int orders, int limit)"
LANGUAGES = {
    "py": ("from os import (\n    path,\n)\n", SETTLE),
    "js": braces("function settle(orders, limit)", "let ", 'import {\n  a,\n} from "a";\n'),
    "ts": braces("function settle(orders: Order[], limit: number)", "let ", 'const a = require("a");\n'),
    "tsx": braces("function settle(orders: Order[], limit: number)", "let ", 'export * from "a";\n'),
    "go": braces("func settle(orders int, limit int) int", "var ", 'package a\nimport (\n  "os"\n)\n'),
    "rs": braces("fn settle<'a>(orders: &'a Book, limit: u8) -> u8", "let mut ", "use a::{\n  b,\n};\n"),
    "java": braces(TYPED, "int ", "import a.B;\n"),
    "kt": braces("fun settle(orders: Int, limit: Int): Int", "var ", "import a.B\n"),
    "c": braces(TYPED, "int ", "#include <a.h>\n"),
    "cpp": braces(TYPED, "auto ", "#include <a>\n"),
    "cs": braces(TYPED, "var ", "using System;\n"),
    "swift": braces("func settle(orders: Int, limit: Int) -> Int", "var ", "import A\n"),
    "php": (
        "<?php\nuse A\\B;\n",
        re.sub(
            r"\b(total|count|price|orders|limit|rate)\b", r"$\1", braces("function settle(orders, limit)", "", "")[1]
        ),
    ),
    "rb": ('require "a"\n', f"def settle(orders, limit)\n{RUBY}end\n"),
    "adb": ("with A.B;\n", f"function settle(orders, limit : Integer) return Integer is begin\n{ADA}end settle;\n"),
}
JAVASCRIPT = LANGUAGES["js"][1]


def analysed(texts):
    def facts(path, text):
        language = language_of(path)
        return FileFacts(b"", code=language.extract(language.decode(text.encode())))

    return [SimpleNamespace(path=path, role="source", facts=facts(path, text)) for path, text in texts.items()]


def groups(texts):
    """Return each group as its number of different spellings, followed by its copies."""
    table, _ = duplicate_sections(analysed(texts), Finder({}))
    rows = zip(table.files, table.start_lines, table.line_counts, table.variants, strict=True)
    copies = [[next(rows) for _ in range(count)] for count in table.counts]
    return [
        (
            len({row[3] for row in own}),
            *((list(texts)[file], start, start + lines - 1) for file, start, lines, _ in own),
        )
        for own in copies
    ]


def span(path, before, code):
    return path, before.count("\n") + 1, (before + code).count("\n")


@pytest.mark.parametrize("extension", LANGUAGES)
def test_exact_renamed_and_reformatted_copies_are_one_group_without_the_imports(extension):
    imports, code = LANGUAGES[extension]
    comment = {"py": "#", "rb": "#", "adb": "--"}.get(extension, "//")
    reformatted = code.replace(", ", f",  {comment} it's \"noted\n            ").replace(" + ", "+")
    bodies = {f"{name}.{extension}": body for name, body in zip("abc", [code, reformatted, renamed(code)], strict=True)}
    found = groups({path: imports + body for path, body in bodies.items()})
    assert found == [(2, *(span(path, imports, body) for path, body in bodies.items()))]


def test_a_renamed_ruby_method_whose_calls_have_no_brackets_is_a_copy():
    code = """\
def bill(order, client)
  items = client.fetch order.id
  total = items.map(&:price).sum
  paper = Invoice.new order.id, total
  paper.sign client.key
  paper.save!
  client.store paper
  client.deliver order.email, paper
  logger.info "billed"
  paper
end
"""
    other = re.sub(r"\b(bill|order|client|items|total|paper)\b", r"other_\1", code)
    assert groups({"a.rb": code, "b.rb": other}) == [(2, ("a.rb", 1, 11), ("b.rb", 1, 11))]


def test_formatters_and_docstrings_leave_a_copy_exact():
    assert groups({"a.js": JAVASCRIPT, "b.ts": JAVASCRIPT.replace(";", "").replace('"', "'")})[0][0] == 1
    documented = "\ufeff" + SETTLE.replace(":\n", ':\n    """Settle\n    them."""\n', 1).replace("\n", "\r\n")
    assert groups({"a.py": SETTLE, "b.py": documented}) == [(1, ("a.py", 1, 13), ("b.py", 1, 15))]


def test_a_variable_may_be_renamed_where_its_namesakes_are_not():
    code = (
        SETTLE.replace("order.amount", "order.price")
        .replace("clamp(price,", "clamp(price=price, most=")
        .replace("= limit", "=limit")
    )
    copy = re.sub(r"(?<!\.)\bprice\b(?!=)", "cost", code)
    assert groups({"a.py": code, "b.py": copy}) == [(2, ("a.py", 1, 13), ("b.py", 1, 13))]


def test_a_strings_prefix_is_no_name():
    code = SETTLE.replace('"open"', 'f"open"')
    assert groups({"a.py": code.replace("count", "f"), "b.py": code}) == [(2, ("a.py", 1, 13), ("b.py", 1, 13))]


def test_an_inconsistent_rename_is_no_copy():
    names = iter(random.Random(1).choices(["total", "price", "limit", "count"], k=99))
    assert groups({"a.py": SETTLE, "b.py": re.sub("total|price|limit|count", lambda _: next(names), SETTLE)}) == []


def test_neighbours_that_match_by_chance_are_left_out():
    def among(name, value):
        return f"def {name}(x):\n    return x.{name}({value})\n\n{SETTLE}\ndef {name}_too(y):\n    return y + {value}\n"

    assert groups({"a.py": among("first", 1), "b.py": among("second", 2)}) == [(1, ("a.py", 4, 16), ("b.py", 4, 16))]


def test_a_copied_file_is_one_block_and_a_third_copy_of_a_part_is_another():
    other = "def other(a):\n" + "".join(f"    if a.f{n}({'a, ' * n}):\n        a = [a{', 1' * n}]\n" for n in range(6))
    assert groups({"a.py": SETTLE + other, "b.py": SETTLE + other, "c.py": SETTLE}) == [
        (1, ("a.py", 1, 13), ("b.py", 1, 13), ("c.py", 1, 13)),
        (1, ("a.py", 1, 26), ("b.py", 1, 26)),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"# Licence, clause {n}: if (a) return b\n" for n in range(40)),
        "".join(f"from a.b{n} import c{n}, d{n}\n" for n in range(40)),
        "ROWS = [\n"
        + "".join(f"    {{'a': {n}, 'b': ({'1, ' * (n % 5)}), 'c': [None]}},\n" for n in range(60))
        + "]\n",
        "def rows():\n    return [\n" + "".join(f"        Row('r{n}', {n}),\n" for n in range(60)) + "    ]\n",
        "class A:\n    def __init__(self):\n" + "".join(f"        self.f{n} = f{n}\n" for n in range(30)),
    ],
    ids=["licence", "imports", "table", "rows", "fields"],
)
def test_boilerplate_is_no_copy(text):
    assert groups({"a.py": text, "b.py": text}) == []


def test_a_repeated_line_is_no_copy():
    assert groups({"a.py": "def f(a):\n" + "    a = g(a, 1) if a else h(a)\n" * 1000}) == []


@pytest.mark.parametrize("is_one_file", [True, False])
def test_many_copies_are_one_group(is_one_file):
    copies = [SETTLE.replace("settle", f"settle_{n}") for n in range(100)]
    (group,) = groups({"a.py": "".join(copies)} if is_one_file else {f"{n}.py": text for n, text in enumerate(copies)})
    assert [(start - 1) % 13 + end - start for _, start, end in group[1:]] == [12] * 100


def test_only_the_written_code_of_other_formats_is_compared():
    markup = (
        "<template>\n"
        + '<A v-if="a.b" @click="c(d)" :e="f(g) && h" />\n<B v-for="i in j(k)" />\n' * 9
        + "</template>\n"
    )
    assert groups({"a.vue": markup, "b.vue": markup}) == []
    vue, svelte = f"{markup}<script>\n{JAVASCRIPT}</script>\n", f"<script>\n{JAVASCRIPT}</script>\n<p>{{a}}</p>\n"
    assert groups({"a.js": JAVASCRIPT, "b.vue": vue, "c.svelte": svelte}) == [
        (1, ("a.js", 1, 14), ("b.vue", 22, 35), ("c.svelte", 2, 15))
    ]
    text = notebook("%matplotlib inline", SETTLE)
    first = line_of(text, "def settle")
    assert groups({"a.py": SETTLE, "b.ipynb": text}) == [(1, ("a.py", 1, 13), ("b.ipynb", first, first + 12))]


def test_rust_is_compared_inside_wrapper_macros_and_its_inline_tests_are_marked():
    code = LANGUAGES["rs"][1]
    files = analysed({"a.rs": f"cfg_rt! {{\n{code}}}\n", "b.rs": f"{code}#[cfg(test)]\nmod tests {{\n{code}}}\n"})
    table, lines = duplicate_sections(files, Finder({}))
    assert (table.start_lines, table.line_counts, table.inline_tests) == ([2, 1, 17], [14] * 3, [False, False, True])
    assert (lines.duplicated, lines.code_lines) == ([14, 14], [16, 14])


def test_kept_verdicts_give_the_same_groups_after_an_edit():
    first = Finder({})
    duplicate_sections(analysed({"a.py": SETTLE, "b.py": SETTLE, "c.js": JAVASCRIPT, "d.js": JAVASCRIPT}), first)
    files = analysed({"a.py": "\n" + SETTLE, "b.py": SETTLE, "c.js": JAVASCRIPT, "d.js": renamed(JAVASCRIPT)})
    assert duplicate_sections(files, Finder(first.verdicts)) == duplicate_sections(files, Finder({}))


@pytest.mark.parametrize("seed", range(4))
def test_a_search_from_the_edited_files_finds_what_a_whole_one_does(seed, monkeypatch):
    monkeypatch.setattr("coresample.resolve.duplicates.baseline._LARGEST_CHANGE", 10)
    rng = random.Random(seed)
    pieces = [
        SETTLE,
        renamed(SETTLE),
        SETTLE.replace("+", "-"),
        *(SETTLE.replace("if ", word, 1) for word in ("while ", "if not ")),
    ]

    def text():
        return "\n".join(rng.choices([*pieces, "pass\n"], k=rng.randrange(1, 4)))

    texts, kept, reuses = {f"{name}.py": text() for name in "aceg"}, Finder({}), 0
    for _ in range(12):
        path = rng.choice("abcdefg") + ".py"
        texts[path] = rng.choice([text(), text(), "", rng.choice(list(texts.values()))])
        files, before = analysed(dict(sorted(texts.items()))), kept.baseline
        assert duplicate_sections(files, kept) == duplicate_sections(files, Finder({}))
        reuses += kept.baseline is before
    assert reuses > 5


@pytest.mark.parametrize("seed", range(20))
def test_each_maximal_pair_between_two_sequences_is_in_a_repeat(seed):
    one, other = (random.Random(2 * seed + side).choices(range(1, 7), k=40) for side in (0, 1))
    other[10:20] = one[5:15] = [*range(7, 15), *one[13:15]]
    values = [BARRIER, *one, BARRIER, *other, BARRIER]
    repeats = list(maximal_repeats(values))
    assert all(len({tuple(values[at : at + length]) for at in places}) == 1 for places, length in repeats)
    assert any(
        len(places) == 2 and places[1] - places[0] == 46 and places[0] <= 6 <= places[0] + length - 10
        for places, length in repeats
    )


def test_a_run_of_one_value_gives_few_repeats():
    assert len(list(maximal_repeats([BARRIER, *[1] * 50_000, BARRIER]))) == 1
