"""Builds real git repositories commit by commit, exports them and queries the exports."""

import os
import subprocess
import warnings
from datetime import UTC, datetime, timedelta
from pathlib import Path

import coresample

START = datetime(2020, 1, 1, 12, tzinfo=UTC)
ANN = "Ann <ann@example.test>"
BOB = "Bob <bob@example.test>"
CYD = "Cyd <cyd@example.test>"


def day(number):
    """Return the date that lies this many days after `START`."""
    return (START + timedelta(days=number)).isoformat()


class Repository:
    def __init__(self, path, *, init=True):
        self.path = Path(path)
        self._commits = 0
        if init:
            self.path.mkdir(parents=True, exist_ok=True)
            self.git("init", "--quiet", "--initial-branch=main")

    def git(self, *arguments, author=ANN, date=None, stdin=b""):
        name, _, address = author.removesuffix(">").partition(" <")
        identity = {"NAME": name, "EMAIL": address, "DATE": date or day(self._commits)}
        environment = {f"GIT_{who}_{key}": value for who in ("AUTHOR", "COMMITTER") for key, value in identity.items()}
        environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        done = subprocess.run(
            ["git", *map(str, arguments)], cwd=self.path, env=os.environ | environment, input=stdin, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode(errors="surrogateescape").strip()

    def write(self, files):
        """Write files into the working tree. Each value is text, bytes, or None to delete the file."""
        for name, content in files.items():
            file = self.path / name
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def move(self, old, new):
        (self.path / new).parent.mkdir(parents=True, exist_ok=True)
        (self.path / old).rename(self.path / new)

    def commit(self, message="Change", files=None, *, author=ANN, date=None):
        """Commit every change and return the commit's id. By default, each commit is a day after the last."""
        self.write(files or {})
        self.git("add", "--all")
        options = "--quiet", "--allow-empty", "--allow-empty-message"
        # Without this setting, git starts a second process after each commit to see whether it should repack.
        self.git("-c", "maintenance.auto=false", "commit", *options, "-m", message, author=author, date=date)
        self._commits += 1
        return self.git("rev-parse", "HEAD")

    def import_commits(self, commits):
        """Create many commits quickly, a day apart. Each commit is a mapping of paths to ASCII text."""
        stream = []
        for files in commits:
            seconds = int(START.timestamp()) + self._commits * 86_400
            stream.append(f"commit refs/heads/main\ncommitter {ANN} {seconds} +0000\ndata 6\nChange\n")
            stream += [f"M 100644 inline {path}\ndata {len(text)}\n{text}\n" for path, text in files.items()]
            self._commits += 1
        self.git("fast-import", "--quiet", stdin="".join(stream).encode())
        self.git("reset", "--quiet", "--hard")

    def clone(self, path, *options):
        self.git("clone", "--quiet", *options, self.path.as_uri(), path)
        return Repository(path, init=False)

    def export(self, **options):
        """Export a dataset beside the repository, and open it for queries."""
        return export_of(self.path, **options)


class Answers:
    """Queries an export or a store. Calling it asserts that the query succeeds, and `failure` that it fails."""

    def __init__(self, path, **options):
        self.path = path
        self.engine = coresample.open(path, **options)
        self.warnings = []

    def __call__(self, command, **args):
        envelope = self.engine.query(command, **args)
        assert envelope["ok"], envelope
        self.warnings = envelope.get("warnings", [])
        return envelope["data"]

    def failure(self, command, **args):
        envelope = self.engine.query(command, **args)
        assert not envelope["ok"], envelope
        return envelope

    def metric(self, node_id, name, **args):
        return self("node.get", id=node_id, metrics=[name], **args)["metrics"][0]

    def value(self, node_id, name, **args):
        return self.metric(node_id, name, **args)["value"]

    def files(self, **args):
        """Return every file's row, keyed by its id."""
        return {row["id"]: row for row in self("hierarchy.get", depth=8, **args)["nodes"] if row["kind"] == "file"}

    def findings(self, **args):
        return self("findings.list", limit=500, **args)["rows"]

    def completeness(self):
        return self("overview.get")["completeness"]


def export_of(path, **options):
    outputs = Path(path).parent
    output = outputs / f"{Path(path).name}-{len(list(outputs.glob('*.coresample')))}.coresample"
    with warnings.catch_warnings(action="ignore"):
        return Answers(coresample.export(path, output, **options))
