from pathlib import Path

import pytest

import coresample
from tests.publish.report.sample import make_sample, make_sample_with_changes


@pytest.fixture(scope="session")
def report(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Export the sample repository's report."""
    folder = tmp_path_factory.mktemp("report")
    coresample.export(make_sample(folder / "shop"), output=folder / "shop.html")
    return folder / "shop.html"


@pytest.fixture(scope="session")
def compared_report(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Export a report that has a baseline and earlier snapshots."""
    folder = tmp_path_factory.mktemp("compared")
    return coresample.export(make_sample_with_changes(folder / "shop"), folder / "shop.html", base="release", trend=2)
