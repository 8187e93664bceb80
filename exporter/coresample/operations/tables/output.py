"""Writes a frame as CSV, Parquet or JSON."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import polars as pl
import polars.selectors as cs

from coresample.inputs.files.own_output import SNIFFED_BYTES, is_own_output
from coresample.support.atomic_write import replace_file
from coresample.support.errors import bad_input

# A spreadsheet runs text that starts like this as a formula. The report's own CSV files have the same rule.
_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r\n])"


def _write_csv(frame: pl.DataFrame, file: BytesIO) -> None:
    def as_text(texts: pl.Expr) -> pl.Expr:
        return texts.str.replace(_FORMULA, "'$1")

    if nested := frame.select(cs.nested()).columns:
        raise bad_input(f"CSV cannot hold the lists in {', '.join(nested)}. Write .json or .parquet instead.")
    names = pl.DataFrame({"names": frame.columns}).select(as_text(pl.col("names"))).to_series()
    safe = frame.with_columns(as_text((cs.string(include_categorical=True) | cs.enum()).cast(pl.String)))
    safe.rename(dict(zip(frame.columns, names, strict=True))).write_csv(file)


_WRITERS: dict[str, Callable[[pl.DataFrame, BytesIO], object]] = {
    ".csv": _write_csv,
    ".parquet": pl.DataFrame.write_parquet,
    ".json": pl.DataFrame.write_json,
}


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse an output of an unknown format, or one that is an input under any name."""
    if output.suffix.lower() not in _WRITERS:
        raise bad_input(f"The output's name must end in {', '.join(_WRITERS)}, and it is {output.name!r}.")
    if not output.is_file():
        return
    for path in inputs:
        with suppress(OSError, ValueError):
            if output.samefile(path):
                raise bad_input(f"{output} is an input of this query, so it is not overwritten.")
    with output.open("rb") as file:
        if is_own_output(file.read(SNIFFED_BYTES)):
            raise bad_input(f"{output} is a report or a dataset, so it is not overwritten.")


def write_frame(frame: pl.DataFrame, output: Path) -> None:
    data = BytesIO()
    try:
        _WRITERS[output.suffix.lower()](frame, data)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise bad_input(f"The answer cannot be written as {output.suffix}: {str(error).splitlines()[0]}") from None
    replace_file(output, data.getvalue())
