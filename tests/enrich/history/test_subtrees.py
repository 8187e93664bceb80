"""A history that was merged in under a folder belongs to the files in that folder, and not to their namesakes."""

import pytest

from tests.helpers.code import function
from tests.helpers.repository import BOB, Repository


@pytest.fixture
def library(tmp_path):
    library = Repository(tmp_path / "library")
    for branches in (5, 6, 7):
        library.commit(files={"main.py": function("f", branches), "LICENSE": "Free\n"}, author=BOB)
    return library


@pytest.fixture
def app(repo):
    repo.commit(files={"main.py": function("own", 1), "LICENSE": "Free\n"})
    return repo


def read_tree(app, library, prefix, folder=""):
    app.git("fetch", "--quiet", library.path, "main")
    app.git("merge", "--strategy=ours", "--no-commit", "--allow-unrelated-histories", "FETCH_HEAD")
    app.git("read-tree", f"--prefix={prefix}", "-u", f"FETCH_HEAD:{folder}")
    app.commit("Merge")


def commits(answers, *paths, **args):
    return [answers("history.list", id=path, window="lifetime", **args)["total"] for path in paths]


def test_read_tree_gives_the_files_and_their_functions_their_history(app, library):
    read_tree(app, library, "vendored/lib/")
    app.commit(files={"vendored/lib/main.py": function("f", 8)})
    answers = app.export()
    assert commits(answers, "main.py", "LICENSE", "vendored/lib/main.py", "vendored/lib/LICENSE") == [1, 1, 4, 1]
    assert commits(answers, "main.py#own", "vendored/lib/main.py#f") == [1, 4]
    assert answers.value("main.py", "churn_lifetime_authors") == 1


@pytest.mark.parametrize(("options", "expected"), [([], [1, 5, 1]), (["--squash"], [1, 3, 1])], ids=["full", "squash"])
def test_git_subtree_add_and_later_pulls(app, library, options, expected):
    app.git("subtree", "add", "--prefix=lib", *options, library.path, "main")
    for files in ({"main.py": function("f", 8), "new.py": "N = 1\n"}, {"main.py": function("f", 9)}):
        library.commit(files=files)
        app.git("subtree", "pull", "--prefix=lib", "--message=Pull", *options, library.path, "main")
    assert commits(app.export(), "main.py", "lib/main.py", "lib/new.py") == expected


def test_a_project_that_is_added_twice_gives_each_copy_its_history(app, library):
    read_tree(app, library, "a/")
    app.git("subtree", "add", "--prefix=b", library.path, "main")
    app.commit(files={"b/main.py": function("f", 8)})
    answers = app.export()
    assert commits(answers, "main.py", "a/main.py", "b/main.py") == [1, 3, 4]
    assert commits(answers, "a/main.py#f", "b/main.py#f") == [3, 4]


def test_a_subtree_that_is_moved_and_then_pulled_counts_each_line_once(app, library):
    read_tree(app, library, "old/")
    app.move("old", "new")
    app.commit()
    library.commit(files={"main.py": function("f", 8)})
    app.git("subtree", "pull", "--prefix=new", "--message=Pull", library.path, "main")
    rows = app.export()("history.list", id="new/main.py", window="lifetime")["rows"]
    # The function starts with 12 lines, three commits add a branch of two lines each, and the move adds none.
    assert sorted(row["added"] for row in rows) == [0, 2, 2, 2, 12]


def test_a_subtree_inside_a_subtree_that_is_moved_later(app, library, tmp_path):
    middle = Repository(tmp_path / "middle")
    for branches in (2, 3):
        middle.commit(files={"main.py": function("m", branches)})
    read_tree(middle, library, "inner/")
    read_tree(app, middle, "outer/")
    app.move("outer", "moved")
    app.commit()
    assert commits(app.export(), "main.py", "moved/main.py", "moved/inner/main.py") == [1, 3, 4]


def test_one_folder_of_another_history(app, library):
    for branches in (1, 2):
        library.commit(files={"src/a.py": function("a", branches)})
    read_tree(app, library, "lib/", "src")
    assert commits(app.export(), "main.py", "lib/a.py") == [1, 2]


def test_a_merge_that_moves_its_first_parent_into_a_folder(app, library):
    library.git("fetch", "--quiet", app.path, "main")
    library.git("merge", "--strategy=ours", "--no-commit", "--allow-unrelated-histories", "FETCH_HEAD")
    library.git("read-tree", "--reset", "-u", "FETCH_HEAD")
    library.git("read-tree", "--prefix=lib/", "-u", "HEAD")
    library.commit("Merge")
    answers = library.export(base="HEAD~1")
    assert commits(answers, "main.py", "lib/main.py") == [1, 3]
    assert commits(answers, "main.py", snapshot="base") == [3]


def test_the_copies_that_a_rejoined_split_makes_count_for_nothing(app):
    for branches in (1, 2):
        app.commit(files={"lib/main.py": function("f", branches)})
    app.git("subtree", "split", "--prefix=lib", "--rejoin")
    assert commits(app.export(), "main.py", "lib/main.py") == [1, 2]


def test_another_history_that_is_merged_at_the_top_stays_there(repo, library):
    repo.commit(files={"tools/main.py": function("own", 1), "tools/LICENSE": "Free\n"})
    repo.git("pull", "--no-rebase", "--no-edit", "--allow-unrelated-histories", library.path, "main")
    assert commits(repo.export(), "main.py", "tools/main.py", "tools/LICENSE") == [3, 1, 1]
