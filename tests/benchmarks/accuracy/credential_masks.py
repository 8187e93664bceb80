"""Measures the credential detector. It prints the secrets that it finds, and never sends one anywhere.

masks CHECKOUT...     lists every mask, to be labelled, and gives the speed
examples NOSEYPARKER  gives the recall on the examples in the rules of a Nosey Parker checkout
peer CHECKOUT...      gives the recall on Kingfisher's findings
speed CHECKOUT...     times the detector and its peers
"""

import argparse
import re
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import yaml

from coresample.support.credentials import find_credentials


def texts_of(checkout: Path) -> dict[Path, str]:
    listing = subprocess.run(["git", "ls-files", "-z"], cwd=checkout, check=True, capture_output=True, text=True)
    files = (checkout / path for path in listing.stdout.split("\0"))
    contents = {file: file.read_bytes() for file in files if file.is_file() and not file.is_symlink()}
    return {file: content.decode(errors="replace") for file, content in contents.items() if b"\0" not in content}


def excerpt(text: str, start: int, end: int) -> str:
    before, after = text[max(0, start - 50) : start].rpartition("\n")[2], text[end : end + 15].partition("\n")[0]
    return f"{before.lstrip()}«{text[start:end][:50]}»{after}".replace("\n", " ")


def is_masked(text: str, spans: list[tuple[int, int]], start: int, end: int) -> bool:
    """Count a secret as masked if half of it is. Peers include URLs' hosts and keys' BEGIN lines in their secrets."""
    covered = sum(max(0, min(end, last) - max(start, first)) for first, last in spans)
    return 2 * covered >= len("".join(text[start:end].split()))


def list_masks(checkouts: list[Path]) -> None:
    for checkout in checkouts:
        texts = texts_of(checkout)
        found = {file: find_credentials(text) for file, text in texts.items()}
        seconds = min(seconds_to_scan(start_ours(), texts) for _ in range(3))
        for file, spans in found.items():
            for start, end in spans:
                print(f"  {file.relative_to(checkout)}: {excerpt(texts[file], start, end)}")
        megabytes, masks = sum(map(len, texts.values())) / 1e6, sum(map(len, found.values()))
        print(f"{checkout.name}: {masks} masks in {megabytes:.1f} MB, at {megabytes / seconds:.0f} MB/s")


def recall_on_examples(checkouts: list[Path]) -> None:
    """Measure recall on the examples of each `secret` rule. The groups of its pattern locate the secrets."""
    counts: Counter[str] = Counter()
    for file in sorted(checkouts[0].glob("crates/noseyparker/data/default/builtin/rules/*.yml")):
        for rule in yaml.safe_load(file.read_text(encoding="utf-8"))["rules"]:
            if "secret" not in rule.get("categories", ()):
                continue
            for example in rule["examples"]:
                try:
                    secret = re.search(rule["pattern"], example)
                except re.error:
                    secret = None
                if not secret:
                    counts["not matched by Python's re"] += 1
                    continue
                spans = find_credentials(example)
                groups = [secret.span(number) for number in range(1, secret.re.groups + 1) if secret[number]]
                # A rule with several groups also captures the user name or the host.
                masked = any(is_masked(example, spans, *group) for group in groups)
                counts["masked" if masked else "missed"] += 1
                if not masked:
                    print(f"  {rule['name']}: {excerpt(example, *groups[-1])}")
    print(dict(counts))


def recall_on_peer(checkouts: list[Path]) -> None:
    from kingfisher_sdk import Rules, Scanner

    scanner = Scanner(Rules(cache=False), base64=False)  # A Scanner only matches text, and validates nothing.
    for checkout in checkouts:
        counts: Counter[str] = Counter()
        for file, text in texts_of(checkout).items():
            spans = find_credentials(text)
            for found in scanner.scan(text):
                if not found.visible:
                    continue
                start = len(text.encode()[: found.to_dict()["location"]["start_offset"]].decode(errors="ignore"))
                end = start + len(found.secret)
                masked = is_masked(text, spans, start, end)
                counts["masked" if masked else "missed"] += 1
                if not masked:
                    print(f"  {file.relative_to(checkout)}: {found.rule_id}: {excerpt(text, start, end)}")
        print(f"{checkout.name}: {dict(counts)}")


Scan = Callable[[Path, str], object]


def seconds_to_scan(scan: Scan, texts: dict[Path, str]) -> float:
    started = time.process_time()
    for file, text in texts.items():
        scan(file, text)
    return time.process_time() - started


def start_ours() -> Scan:
    return lambda _, text: find_credentials(text)


def start_kingfisher() -> Scan:
    from kingfisher_sdk import Rules, Scanner

    scanner = Scanner(Rules(cache=False), base64=False)
    return lambda _, text: scanner.scan(text)


def start_detect_secrets() -> Scan:
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
    from detect_secrets.core.scan import scan_file
    from detect_secrets.settings import get_settings

    settings = get_settings()
    settings.configure_plugins([{"name": kind.__name__} for kind in get_mapping_from_secret_type_to_class().values()])
    settings.disable_filters("detect_secrets.filters.common.is_ignored_due_to_verification_policies")
    return lambda file, _: list(scan_file(str(file)))


def compare_speed(checkouts: list[Path]) -> None:
    texts = {file: text for checkout in checkouts for file, text in texts_of(checkout).items()}
    for start in (start_ours, start_kingfisher, start_detect_secrets):
        started = time.process_time()
        scan = start()
        ready = time.process_time()
        speed = sum(map(len, texts.values())) / 1e6 / min(seconds_to_scan(scan, texts) for _ in range(3))
        print(f"{start.__name__.removeprefix('start_')}: starts in {ready - started:.2f} s, scans {speed:.2f} MB/s")


if __name__ == "__main__":
    measures = {"masks": list_masks, "examples": recall_on_examples, "peer": recall_on_peer, "speed": compare_speed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("checkouts", nargs="+", type=Path)
    arguments = parser.parse_args()
    measures[arguments.measure](arguments.checkouts)
