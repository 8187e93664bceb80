"""Explains an empty list of hotspots. web/src/views/hotspots/no-hotspots.tsx does the same for the views."""

from typing import Any

from query_core.model.history import window_phrase


def why_no_hotspots(overview: dict[str, Any], *, tests: bool = False) -> str:
    """Say why there are no hotspots, given the envelope of `overview.get`.

    A warning in the envelope means that history is missing within the window.
    """
    data = overview["data"]
    source, history = data["completeness"]["source"], data["completeness"]["history"]
    messages: dict[str, str] = {each["code"]: each["message"] for each in source["reasons"] + history["reasons"]}
    for code in ("no_code", "no_git", "no_commits"):
        if code in messages:
            return messages[code]
    if history["state"] != "complete" and overview.get("warnings"):
        return "Git's history could not be read in full, and too little of it is left to rank the code."
    during = window_phrase(data["window"])
    unread = " Some files could not be analysed." if source["state"] != "complete" else ""
    return f"No code with branches changed {during}{'' if tests else ', outside tests and generated files'}.{unread}"
