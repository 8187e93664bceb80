"""Times a cold export of 10,000 generated notes against one of 1,000, in one run, and the `docs.*` queries on each."""

import argparse
import random
import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import coresample

SIZES, MOST_TIMES = (1_000, 10_000), 12
LINKS_PER_NOTE, NOTES_PER_TOPIC, SHARE_WITHIN_TOPIC = 5, 100, 0.9
NAMES = ["Amber", "Basalt", "Cedar", "Delta", "Ember", "Fjord", "Garnet", "Heron", "Indigo", "Juniper", "Kelp", "Loam"]
QUERIES = {
    "docs.meta": {},
    "docs.clusters": {"include_isolates": True},
    "docs.neighborhood": {"center": "README.md", "depth": 3},
    "docs.discovery": {},
    "docs.maintenance": {"now": "2026-01-01T00:00:00Z"},
    "docs.walk": {"path": "README.md", "depth": 4},
    "docs.references": {"path": "README.md"},
    "docs.vocabulary": {"limit": 100},
    "docs.list": {"limit": 100},
    "docs.find": {},
}


def path_of(note):
    return f"topic-{note // NOTES_PER_TOPIC:03}/note-{note:05}.md" if note else "README.md"


def targets_of(note, count, seeded):
    """Choose the notes that a note links to. Most are in its own topic, whose first notes get the most links."""
    first, targets = note - note % NOTES_PER_TOPIC, set()
    while len(targets) < min(LINKS_PER_NOTE, count - 1):
        if seeded.random() < SHARE_WITHIN_TOPIC:
            target = first + int(seeded.random() ** 2 * min(NOTES_PER_TOPIC, count - first))
        else:
            target = seeded.randrange(count)
        targets |= {target} - {note}
    return sorted(targets)


def text_of(note, count, seeded):
    topic, name = NAMES[note // NOTES_PER_TOPIC % len(NAMES)], seeded.choice(NAMES)
    lines = [
        "---",
        f"title: {topic} {name} {note}",
        f"type: {seeded.choice(['note', 'note', 'guide', 'decision'])}",
        f"status: {seeded.choice(['active'] * 8 + ['draft', 'archived'])}",
        f"tags: [{topic}, {seeded.choice(NAMES).lower()}]",
        f"summary: What {topic} has to do with {name}.",
        f"updated: {date(2023, 1, 1) + timedelta(days=seeded.randrange(1_000))}",
        "---",
        f"# {topic} {name} {note}\n",
        f"This note compares **{name}** with the rest of {topic}, and says what the API makes of it.\n",
        "## Related\n",
    ]
    for target in targets_of(note, count, seeded):
        wiki, inline = f"[[{Path(path_of(target)).stem}]]", f"[note {target}]({'../' * bool(note)}{path_of(target)})"
        lines.append(f"- See {seeded.choice([wiki, inline])} for more.")
    return "\n".join(lines) + "\n"


def write_notes(folder, count):
    """Write the notes. The same count always gives the same files."""
    seeded = random.Random(0)
    for note in range(count):
        file = Path(folder, path_of(note))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text_of(note, count, seeded), encoding="utf-8")


def export_seconds(folder, report):
    with TemporaryDirectory() as store:
        command = [Path(sys.executable).with_name("coresample"), "export", folder, "-o", report, "--store", store]
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start


def query_seconds(report, name):
    """Time a query on a new engine, which includes decoding the sections."""
    engine, start = coresample.open(report), time.perf_counter()
    envelope = engine.query(name, QUERIES[name])
    assert envelope["ok"], envelope
    return time.perf_counter() - start


def measure(scratch, rounds):
    reports = {size: scratch / f"{size}.html" for size in SIZES}
    for size in SIZES:
        write_notes(scratch / str(size), size)
    times = [[export_seconds(scratch / str(size), reports[size]) for size in SIZES] for _ in range(rounds)]
    for index, (size, report) in enumerate(reports.items()):
        meta = coresample.open(report).query("docs.meta")["data"]
        assert (meta["nodeCount"], meta["edgeCount"]) == (size, size * LINKS_PER_NOTE), meta
        slowest, name = max((query_seconds(report, name), name) for name in QUERIES)
        print(
            f"{size:,} notes: export {median(each[index] for each in times):.1f} s, "
            f"report {report.stat().st_size / 1e6:.1f} MB, slowest query {name} {slowest * 1000:.0f} ms"
        )
    return median(large / small for small, large in times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", nargs=2, metavar=("DIR", "N"), help="only write a folder of N notes")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if arguments.write:
        write_notes(arguments.write[0], int(arguments.write[1]))
        return
    with TemporaryDirectory() as scratch:
        ratio = measure(Path(scratch), arguments.rounds)
    print(f"ratio: {ratio:.1f} (at most {MOST_TIMES})")
    sys.exit(ratio > MOST_TIMES)


if __name__ == "__main__":
    main()
