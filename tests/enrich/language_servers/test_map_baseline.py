"""Tests that a map's edges do not show up as changes in a diff, although only the head snapshot has them."""

from tests.enrich.language_servers.mapping import build, resolved_by_server

JOBS = "class Job:\n    def run(self):\n        return 1\n"
USER = "from jobs import Job\n\n\ndef use(x):\n    if isinstance(x, Job):\n        x.run()\n"


def test_a_diff_shows_no_edge_of_the_map_as_a_change_and_still_walks_it(repo):
    repo.commit(files={"pyproject.toml": "", "jobs.py": JOBS, "user.py": USER})
    repo.write({"jobs.py": JOBS.replace("1", "2")})
    assert not build(repo)["degraded"]
    answers = repo.export(base="HEAD", map=True)
    assert resolved_by_server(answers, "user.py#use") == {"jobs.py#Job.run"}
    diff = answers("snapshot.diff", baseline="base")
    assert (diff["calls"], diff["unexplained"]) == ({"added": [], "removed": []}, [])
    assert [row["node"]["id"] for row in diff["revalidate"]["callers"]] == ["user.py#use"]
