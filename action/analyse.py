"""Runs the check or writes the site. The exit status becomes a step output, so that the publishing steps still run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from clone import Clone, FetchError
from job import COULD_NOT_JUDGE, RESULTS, STORE, command_folder, read_event, read_inputs
from runner import annotate, commands_stopped, log, set_outputs
from trust import trust_checkout

_VERDICTS = {0: "passed", 1: "failed"}


def analysis_flags(inputs: dict[str, str], head: str) -> list[str]:
    flags = [f"--rev={head}", f"--store={STORE}"]
    passed_on = ("history", "rules", "source", "source-budget", "authors")
    flags += [f"--{name}={inputs[name]}" for name in passed_on if inputs[name]]
    return flags + file_flags("import", inputs["imports"]) + file_flags("coverage", inputs["coverage"])


def check_flags(inputs: dict[str, str], base: str | None) -> list[str]:
    """Return the flags of `check`. Without a base every error counts as new, so by default none fails the check."""
    flags = [f"--fail-on={inputs['fail-on'] or ('regressed' if base else 'none')}"]
    if inputs["require-complete"] == "true":
        flags += ["--require-complete"]
    if base:
        flags += [f"--base={base}", f"--rules-from={inputs['rules-from']}"]
        flags += file_flags("base-import", inputs["base-imports"])
        flags += file_flags("base-coverage", inputs["base-coverage"])
    return flags


def file_flags(flag: str, listed: str) -> list[str]:
    return [f"--{flag}={line.strip()}" for line in listed.splitlines() if line.strip()]


def run(product: str, *arguments: str) -> int:
    environment = {name: value for name, value in os.environ.items() if name not in ("INPUTS", "PYTHONPATH")}
    command = [str(command_folder(product) / "coresample"), *arguments]
    with commands_stopped():
        return subprocess.run(command, env=environment, stderr=subprocess.STDOUT).returncode


def give_up(markdown: Path, reason: str) -> None:
    """Report that no verdict was reached. This still writes a summary, so that an outdated comment gets replaced."""
    line = " ".join(reason.split())
    annotate("error", line)
    markdown.write_bytes(f"### ⚠️ coresample could not judge\n\n    {line[:2000]}\n".encode(errors="replace"))
    set_outputs(status=COULD_NOT_JUDGE, verdict="unable", markdown=markdown)


def main(product: str) -> None:
    inputs, event = read_inputs(), read_event()
    clone, folder = Clone(Path(inputs["path"]).absolute()), RESULTS / inputs["name"]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    suffixes = {"markdown": "md", "json": "json", "sarif": "sarif", "html": "html", "github": "txt"}
    files = {name: folder / f"{inputs['name']}.{suffix}" for name, suffix in suffixes.items()}
    trust_checkout(clone.folder)
    try:
        clone.fetch_history(event, inputs["token"])
    except FetchError as error:
        give_up(files["markdown"], str(error))
        return
    if (inputs["imports"] or inputs["coverage"]) and clone.checked_out() != event.head:
        what = "findings" if inputs["imports"] else "coverage"
        annotate(
            "warning",
            f"The imported {what} may be of GitHub's trial merge, whose lines can differ from the head's. "
            "Check out with `ref` set to the pull request's head.",
        )

    shared = [str(clone.folder), *analysis_flags(inputs, event.head)]
    if inputs["site"]:
        status = run(product, "export", *shared, f"--output={inputs['site']}", f"--trend={inputs['trend']}")
        set_outputs(status=status, stored=str(status == 0).lower())
        return
    outputs = [f"--output={name}={file}" for name, file in files.items()]
    status = run(product, "check", *shared, *check_flags(inputs, clone.base_of(event)), *outputs)
    if not files["github"].exists():  # This file is written last.
        give_up(files["markdown"], f"It stopped with status {status}. The job's log says why.")
        return
    log(files["github"].read_bytes().decode())
    analysed = files["html"].exists()
    set_outputs(
        status=status,
        verdict=_VERDICTS.get(status, "unable"),
        stored=str(analysed).lower(),
        upload=inputs["upload"] if analysed else "false",
        report=files["html"] if analysed else "",
        **{name: files[name] for name in ("markdown", "json", "sarif") if files[name].exists()},
    )


if __name__ == "__main__":
    main(sys.argv[1])
