from datetime import UTC, datetime

import pytest

from coresample.extract.markdown.parsing import read_document

NOTE = "---\ntitle: 'No: 1.10'\ntype: x\nstatus: no\nrelevance: 1.10\nsummary: >\n  Two\n  lines\n---\n# H\n[a](a.md)\n"


def front(fields):
    return read_document(f"---\n{fields}\n---\n").front


def test_values_stay_as_they_are_written():
    found = read_document(NOTE).front
    assert (found.title, found.type, found.status, found.relevance) == ("No: 1.10", "x", "no", "1.10")
    assert (found.summary, found.problem) == ("Two lines", None)


@pytest.mark.parametrize(
    "saved",
    ["\ufeff" + NOTE, NOTE.replace("\n", "\r\n"), NOTE.replace("title", "Title"), NOTE.replace("---", "--- ")],
    ids=["bom", "crlf", "capital", "trailing space"],
)
def test_a_note_as_people_save_it_reads_as_the_clean_one(saved):
    assert read_document(saved) == read_document(NOTE)


def test_toml():
    found = read_document('+++\ntitle = "T"\ntags = ["a"]\nupdated = 1970-01-02\n+++\n').front
    assert (found.title, found.tags, found.updated) == ("T", ["a"], 86_400)


@pytest.mark.parametrize(
    ("block", "line"),
    [
        ("---\ntype: a\ntitle: b: c\n---", 3),
        ("---\ntags:\n\t- a\n---", 3),
        ("---\ntitle: @a\n---", 2),
        ("+++\na = 1\ntitle = b\n+++", 3),
        ('---\ntitle: "\\UFFFFFFFF"\n---', 1),
        ("---\n" + "- " * 2_000 + "\n---", 1),
    ],
    ids=["colon", "tab", "reserved", "toml", "escape", "deep"],
)
def test_what_does_not_parse_costs_a_warning_and_no_more(block, line):
    facts = read_document(f"{block}\n# H\n[a](a.md)")
    assert facts.front.problem == (line, "its front matter does not parse")
    assert (facts.headings, [link.line for link in facts.links]) == (["H"], [block.count("\n") + 3])


def test_prose_between_two_rules_is_no_front_matter():
    facts = read_document("---\nSee [a](a.md).\n\n---\n")
    assert (facts.front.problem, [link.target for link in facts.links]) == (None, ["a.md"])


def test_aliases_of_aliases_are_not_expanded():
    levels = "".join(f"l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}]\n" for n in range(30))
    found = front(f"l0: &l0 x\n{levels}tags: *l30\nsummary: *l30\ntitle: *l0")
    assert (found.title, found.tags, found.summary) == ("x", [], "")


@pytest.mark.parametrize(
    "written",
    ["2024-03-25", "2024/3/25", "25.03.2024", "3/25/2024", "March 25, 2024", "25th Mar 2024", "2024-03-25T02:00+02:00"],
)
def test_dates_as_people_spell_them(written):
    assert front(f"updated: {written}").updated == datetime(2024, 3, 25, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("01/02/2024", "more than one date"),
        ("March 2024", "more than one date"),
        ("soon", "not a date"),
        ("2024-03-25T02:00+99:00", "not a date"),
    ],
)
def test_an_unclear_date_is_named_and_not_guessed(written, why):
    found = front(f"title: T\nupdated: {written}")
    line, message = found.problem
    assert (found.title, found.updated, line) == ("T", None, 3)
    assert written in message
    assert why in message


@pytest.mark.parametrize("written", ["[a, b]", "\n  - a\n  - b\n  -", "a, b", "a b", "'#a #b'", "[a, b, a]"])
def test_tags_are_a_list_or_a_string(written):
    assert front(f"tags: {written}").tags == ["a", "b"]


def test_an_alias_may_hold_spaces():
    assert front("aliases: To do").aliases == ["To do"]
