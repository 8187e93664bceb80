"""Paths go on git's command line, which on Windows holds 32,767 characters."""

from coresample.inputs.git.changes import read_changes
from coresample.inputs.git.hunks import read_diffs
from coresample.inputs.git.program import Git
from coresample.inputs.git.repository import Repository


def test_many_long_paths_are_asked_for_in_parts(repo, monkeypatch):
    repo.import_commits([{f"{'a' * 200}/{'b' * 200}/{number}.py": f"X = {number}\n" for number in range(100)}])
    git, commit = Repository.containing(repo.path), repo.git("rev-parse", "HEAD")
    changes = read_changes(git.objects, [commit], lines=True)[commit]
    lengths, run = [], Git.run

    def measured(git, *words, **named):
        lengths.append(len(" ".join(words)))
        return run(git, *words, **named)

    monkeypatch.setattr(Git, "run", measured)
    diffs = read_diffs(git, [(commit, change) for change in changes])
    assert [diff.hunks for diff in diffs.values()] == [[((0, 0), (0, 1))]] * 100
    assert max(lengths) < 32_767 / 2
