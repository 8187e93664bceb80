"""Writes Jupyter notebooks in the layouts that tools save."""

import json

LAYOUTS = ("lists", "strings", "minified", "version 3")


def notebook(*cells, layout="lists", output="", run=1, language="python"):
    """Each cell is its source. One that starts with `md:` is Markdown."""
    is_old, written = layout == "version 3", []
    for cell in cells:
        text = cell.removeprefix("md:")
        source = text if layout == "strings" else text.splitlines(keepends=True)
        if text != cell:
            written.append({"cell_type": "markdown", "metadata": {}, "source": source})
            continue
        outputs = [{"output_type": "stream", "name": "stdout", "text": output.splitlines(keepends=True)}] * bool(output)
        code = {"cell_type": "code", "execution_count": run, "metadata": {}, "outputs": outputs}
        written.append({**code, "input" if is_old else "source": source})
    metadata = {"kernelspec": {"name": "kernel", "display_name": f"Kernel {run}", "language": language}}
    body = {"worksheets": [{"cells": written}]} if is_old else {"cells": written}
    document = {**body, "metadata": metadata, "nbformat": 3 if is_old else 4, "nbformat_minor": 0}
    return json.dumps(document, indent=None if layout == "minified" else 1) + "\n"


def line_of(text, code):
    """Return the first line of a file that holds a piece of code."""
    return text[: text.index(code)].count("\n") + 1
