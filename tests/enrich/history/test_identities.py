"""Tests which identities are taken for one person. The cases are worked by hand, and git checks the mailmap."""

import pytest
from click.testing import CliRunner

from coresample.enrich.history.authors import AuthorIndex
from coresample.inputs.git.commits import Commit
from coresample.operations.mailmap import inferred_mailmap
from coresample.surfaces.cli.commands.mailmap import command

HUB = "users.noreply.github.com"


def identity(written):
    name, _, address = written.removesuffix(">").partition("<")
    return name.strip(), address


def commits_by(authors):
    return [Commit([], 0, 0, *identity(author), "") for author in authors]


def people(authors, mailmap=""):
    """Return a digit for the person behind each of the authors."""
    commits = commits_by(authors)
    return "".join(map(str, AuthorIndex(commits[::-1], mailmap).number(commits)[1]))


@pytest.mark.parametrize(
    ("expected", "authors"),
    [
        ("00", ["ann <Ann@A.test>", "Ann Ash <ann@a.test>"]),
        ("000", [f"A <1+ash@{HUB}>", f"B <Ash@{HUB}>", f"C <1+renamed@{HUB}>"]),
        ("000", ["Zoë  Løw <z@a.test>", "zoe low <z@b.test>", "ZOE LOW <z@c.test>"]),
        ("000", ["翠 <g@a.test>", "ash-red <g@a.test>", f"ash-red <1+ash-red@{HUB}>"]),
        ("012", ["alex <alex@a.test>", "alex <alex@b.test>", f"alex <1+alex@{HUB}>"]),
        ("01", ["Alex K <a@a.test>", "Alex K <a@b.test>"]),
        ("01", ["Jean-Luc <a@a.test>", "Jean-Luc <a@b.test>"]),
        ("01", ["Your Name <a@a.test>", "Your Name <b@b.test>"]),
        ("010", ["Ann Ash <root@localhost>", "Bob Birch <root@localhost>", "Ann Ash <ann@a.test>"]),
        ("01", ["ann <noreply@github.com>", "bob <noreply@github.com>"]),
        ("01", ["ann <you@example.com>", "bob <you@example.com>"]),
        ("01", ["ann <>", "bob <>"]),
        ("01", ["Ann Ash <dev@a.test>", "Bob Birch <dev@a.test>"]),
        ("00", ["Ann Ash <dev@annash.test>", "woodpecker <dev@annash.test>"]),
        ("012", ["Ann Ash <x@a.test>", "Bob Birch <x@a.test>", "Cyd Cedar <x@a.test>"]),
        ("000", ["Ann Ash <ann@a.test>", "Ann Birch <ann@a.test>", "Ann Ash <old@b.test>"]),
        # One commit on another person's machine does not join the two.
        ("010", ["Ann Ash <ann@a.test>", "Bob Birch <bob@a.test>", "Ann Ash <bob@a.test>"]),
        ("010", ["Ann Ash <ann@a.test>", f"Bob Birch <2+bb@{HUB}>", f"Ann Ash <2+bb@{HUB}>"]),
        ("0011", ["Ann Ash <ann@a.test>", "root <ann@a.test>", "root <bob@a.test>", "Bob Birch <bob@a.test>"]),
        ("01", ["Ann Ash <ann@a.test>", "Cursor Agent <ann@a.test>"]),
    ],
)
def test_identities_are_joined_only_on_good_evidence(expected, authors):
    assert people(authors) == expected


@pytest.mark.parametrize(
    ("expected", "mailmap"),
    [
        ("0001", ""),
        ("0123", "Ann Ash <a@a.test>\nAnn Ash <a@b.test>\n"),
        ("0102", "Ann B. Ash <a@b.test>\n"),
        ("0000", "Ann Ash <a@a.test> <x@a.test>\n"),
        ("0000", "Ann Ash <a@a.test>\nAnn Ash <x@a.test>\n"),
        ("0001", "# Ann Ash <a@a.test>\n# Ann Ash <a@b.test>\n"),
    ],
)
def test_the_mailmap_wins(expected, mailmap):
    assert (
        people(["Ann Ash <a@a.test>", "Ann Ash <a@b.test>", "Ann Ash <a@c.test>", "x <x@a.test>"], mailmap) == expected
    )


def test_agents_are_bots_and_their_namesakes_are_not():
    bots = ["Claude <noreply@anthropic.com>", f"Copilot <9+Copilot@{HUB}>", "Cursor <cursoragent@cursor.com>"]
    bots += [f"Devin AI <8+devin-ai-integration[bot]@{HUB}>", "Codex <codex@openai.com>", "renovate[bot] <r@a.test>"]
    humans = ["Claude <claude@a.test>", "Devin <devin@a.test>", "Claude Ash <ash@anthropic.com>", "Jules <j@a.test>"]
    commits = commits_by(bots + humans)
    authors, _, co_authors = AuthorIndex(commits, "").number(commits)
    assert authors.bots == [True] * 6 + [False] * 4
    assert co_authors.agents == [0, 1, 2, 3, 4]


def test_git_joins_the_same_people_with_the_printed_mailmap(repo):
    repo.write({".mailmap": "Cyd Cedar <cyd@a.test> <old@a.test>\r\n"})
    authors = ["Ann Ash <root@localhost>", "ann <ANN@a.test>", "Ann Ash <ann@a.test>", "Bob Birch <root@localhost>"]
    for author in [*authors, "c <old@a.test>", "cyd cedar <cyd@b.test>", "dee <d@a.test>", "#dee <d@a.test>"]:
        repo.commit(author=author)
    with (repo.path / ".mailmap").open("a", encoding="utf-8") as file:
        file.write("\n".join(inferred_mailmap(repo.path)))

    assert [line.split(None, 1) for line in repo.git("shortlog", "-se", "HEAD").split("\n")] == [
        ["2", "#dee <d@a.test>"],
        ["3", "Ann Ash <ann@a.test>"],
        ["1", "Bob Birch <root@localhost>"],
        ["2", "Cyd Cedar <cyd@a.test>"],
    ]
    assert repo.git("check-mailmap", "Eve <root@localhost>") == "Eve <root@localhost>"
    assert inferred_mailmap(repo.path) == []


def test_the_mailmap_is_printed_as_utf_8_in_any_locale(repo):
    for address in ("old@a.test", "new@a.test"):
        repo.commit(author=f"Zoë Ash <{address}>")
    printed = CliRunner(charset="ascii").invoke(command, [str(repo.path)]).stdout_bytes
    assert printed.decode().splitlines()[1:] == ["Zoë Ash <new@a.test> Zoë Ash <old@a.test>"]
