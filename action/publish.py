"""Writes the job summary and the comment. A failed comment fails the job only if it leaves a wrong verdict showing."""

import os
from pathlib import Path

from api import ApiError, TransientError
from comment import Comment
from job import COULD_NOT_JUDGE, read_event, read_inputs
from runner import annotate, append, set_outputs


def footer(head: str) -> str:
    run = "{GITHUB_SERVER_URL}/{GITHUB_REPOSITORY}/actions/runs/{GITHUB_RUN_ID}".format_map(os.environ)
    parts = [f"[Log]({run})", f"Commit `{head[:7]}`"]
    if address := os.environ["REPORT_URL"]:
        parts.insert(0, f"**[Open the report]({address})**")
    elif os.environ["UPLOAD"] == "failure":
        parts.insert(0, "The report could not be uploaded")
    return " · ".join(parts)


def verdict_of(summary: str) -> str:
    """Return a summary's verdict, which is its heading up to any colon."""
    return summary.partition("\n")[0].partition(":")[0].strip()


def report_failure(error: ApiError, shown: list[str] | None, text: str) -> None:
    is_unknown = shown is None and isinstance(error, TransientError)
    if is_unknown or any(verdict_of(old) != verdict_of(text) for old in shown or ()):
        problem = (
            f"The comment could not be updated ({error}), so the pull request {'may show' if is_unknown else 'shows'} "
            "an outdated verdict. The job summary has the current one. Run the job again"
            f"{'' if is_unknown else ', or delete the old comment first if the token may not write'}."
        )
        annotate("error", problem)
        append("GITHUB_STEP_SUMMARY", f"\n**{problem}**\n")
        set_outputs(status=COULD_NOT_JUDGE)
    elif error.status == 403:
        annotate(
            "notice",
            "GitHub refused the comment; the job summary has the same text. A fork's token is read-only, "
            "and any other needs `pull-requests: write`.",
        )
    else:
        annotate("warning", f"The comment was not written ({error}); the job summary has the same text.")


def main() -> None:
    inputs, event = read_inputs(), read_event()
    text = f"{Path(os.environ['MARKDOWN']).read_bytes().decode()}\n{footer(event.head)}\n"
    append("GITHUB_STEP_SUMMARY", text)
    if inputs["comment"] != "true" or event.pull_request is None:
        return
    comment = Comment(inputs["token"], event.pull_request, inputs["name"])
    try:
        comment.write(text)
    except ApiError as error:
        report_failure(error, comment.shown, text)


if __name__ == "__main__":
    main()
