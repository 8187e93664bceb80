"""Checks that every surface gives the Python API's answers. The browser is asked many more queries."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from click.testing import CliRunner

import coresample
from coresample.surfaces.cli import app as cli
from query_core.registry import COMMANDS
from tests.helpers.agent import connected
from tests.helpers.cli import run
from tests.helpers.questions import UNUSUAL, arguments_of, few_questions, questions, samples_of
from tests.helpers.server import Connection, serving

HTTP_STATUSES = {0: 200, 64: 404, 65: 400, 66: 404, 69: 501}


@pytest.fixture(scope="module")
def report(compared_report):
    return compared_report


@pytest.fixture(scope="module")
def booted(booted_compared):
    return booted_compared


@pytest.fixture(scope="module")
def cpython(report):
    return coresample.open(report)


@pytest.fixture(scope="module")
def samples(cpython):
    return samples_of(cpython)


def ask_browser(page, command, all_arguments):
    script = """async ([command, questions]) =>
        JSON.stringify(await Promise.all(JSON.parse(questions).map((args) => coresample.query(command, args))))"""
    return json.loads(page.evaluate(script, [command, json.dumps(all_arguments)]))


def ask_http(url, command, arguments):
    with closing(Connection(url)) as connection:
        connection.request("POST", f"/rpc/{command}", json.dumps(arguments), {"Content-Type": "application/json"})
        response = connection.getresponse()
        envelope = json.load(response)
    assert response.status == HTTP_STATUSES[envelope.get("code", 0)], (command, arguments)
    return envelope


def ask_command_line(report, command, arguments, *, as_process=False):
    words = ["query", command, json.dumps(arguments), "--from", str(report)]
    result = run(*words) if as_process else CliRunner().invoke(cli.app, words)
    envelope = json.loads(result.stdout)
    assert (result.returncode if as_process else result.exit_code) == envelope.get("code", 0), words
    return envelope


def test_every_command_answers_alike_on_every_surface(watched, report, cpython, samples):
    asked = [(name, args) for name in COMMANDS for args in few_questions(name, samples, cpython)] + [("no.such", {})]
    expected = [cpython.query(*question) for question in asked]
    one_of_each_code = {
        answer.get("code"): (question, answer) for question, answer in zip(asked, expected, strict=True)
    }

    # MCP deliberately truncates lists sooner than the other surfaces do, so this raises its limit.
    mcp = connected("mcp", "--all", "--from", report, "--max-bytes", 1_000_000)
    with ThreadPoolExecutor(1) as pool, serving("--from", report) as url, mcp as agent:
        processes = [
            (pool.submit(ask_command_line, report, *question, as_process=True), answer)
            for question, answer in one_of_each_code.values()
        ]
        assert len(agent.tools()) == len(COMMANDS)
        for (command, arguments), answer in zip(asked, expected, strict=True):
            answers = {
                "command line": ask_command_line(report, command, arguments),
                "HTTP": ask_http(url, command, arguments),
                "MCP": agent(command, **arguments),
                "browser": ask_browser(watched, command, [arguments])[0],
            }
            assert answers == dict.fromkeys(answers, answer), (command, arguments)
        assert [process.result() for process, _ in processes] == [answer for _, answer in processes]

    outcomes = {(command, answer.get("code", 0)) for (command, _), answer in zip(asked, expected, strict=True)}
    for name, command in COMMANDS.items():
        codes = {code for asked_name, code in outcomes if asked_name == name}
        assert 0 in codes if command.run else codes == {69}, name


@pytest.mark.parametrize("command", [name for name in COMMANDS if COMMANDS[name].run])
def test_a_command_answers_alike(watched, cpython, samples, command):
    asked = list(questions(command, samples))

    answers = ask_browser(watched, command, asked)

    for arguments, answer in zip(asked, answers, strict=True):
        assert answer == cpython.query(command, **arguments), arguments
        assert answer.get("reason") != "internal", arguments
    answered = [arguments for arguments, answer in zip(asked, answers, strict=True) if answer["ok"]]
    assert answered, f"Add samples that {command} can answer"
    for name in UNUSUAL.keys() & arguments_of(command)["properties"].keys():
        assert any(arguments.get(name) == UNUSUAL[name] for arguments in answered), f"No answer with this {name}"
    assert len(answered) < len(asked) or not arguments_of(command)["properties"], "No error was compared"


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("calls.callers", ["rows"]),
        ("calls.callees", ["rows"]),
        ("entity.get", ["callers", "callees"]),
        ("impact.get", ["callers", "callees", "tests", "testFiles", "entries", "importers", "cuts"]),
        ("file.outline", ["symbols"]),
    ],
)
def test_the_compared_answers_about_calls_are_not_empty(cpython, samples, command, fields):
    answers = [cpython.query(command, **arguments).get("data", {}) for arguments in questions(command, samples)]

    assert [field for field in fields if any(answer.get(field) for answer in answers)] == fields


@pytest.mark.parametrize("command", [name for name in COMMANDS if not COMMANDS[name].run])
def test_a_command_that_needs_the_repository_is_unavailable_alike(watched, cpython, command):
    answers = ask_browser(watched, command, [{}, {"snapshot": []}])

    assert answers == [cpython.query(command)] * 2
    assert (answers[0]["code"], answers[0]["reason"]) == (69, "not_served")


def test_an_unknown_command_fails_alike(watched, cpython):
    [answer] = ask_browser(watched, "no.such", [{}])

    assert answer == cpython.query("no.such")
    assert answer["reason"] == "unknown_command"
