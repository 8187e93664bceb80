import pytest

from coresample.extract.languages import LANGUAGES
from tests.extract.conformance.cases import CASES
from tests.extract.conformance.matrix import DATA, PAGE, failure, rewritten
from tests.extract.conformance.sample import SAMPLES

EXPRESSIBLE = [(name, case) for name, sample in SAMPLES.items() for case in CASES if case not in sample.cannot]


@pytest.mark.parametrize(("language", "case"), EXPRESSIBLE)
def test_case(language, case):
    if error := failure(language, case):
        raise error


def test_every_language_has_a_sample():
    assert set(SAMPLES) == {language.name for language in LANGUAGES}
    assert {case for sample in SAMPLES.values() for case in sample.cannot} <= set(CASES)


@pytest.mark.parametrize("file", [DATA, PAGE], ids=["data", "docs"])
def test_the_matrix_is_what_the_cases_show(file):
    assert file.read_text(encoding="utf-8") == rewritten(file), "Run `python -m tests.extract.conformance.matrix`."


def test_api_describe_carries_the_matrix(repo):
    repo.commit(files={"main.go": "package main\n"})
    described = {row["name"]: row for row in repo.export()("api.describe")["languages"]}
    assert described.keys() == SAMPLES.keys()
    assert described["go"]["extensions"] == [".go"]
    for name, row in described.items():
        assert set(row["notApplicable"]) == set(SAMPLES[name].cannot)
        assert row["supports"] == [case for each, case in EXPRESSIBLE if each == name and not failure(name, case)]
