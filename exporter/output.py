"""Where an export goes: a report, a dataset or a site folder."""

import os
import secrets
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from exporter.dataset.chunked import Dataset
from exporter.errors import bad_input, io_failure
from exporter.files.own_output import is_own_file, is_site
from exporter.report import site
from query_core.dataset.file import dataset_file

_PAGE, _DATASET = (".html", ".htm"), ".coresample"


def is_output_name(file: Path) -> bool:
    """Of a report or a dataset. Any other output is a site."""
    return file.suffix.lower() in (*_PAGE, _DATASET)


def check_output(output: Path, *, engine: bool) -> None:
    """Refuses at once what would otherwise fail after the whole analysis."""
    if not is_output_name(output):
        _check_site(output)
    elif output.is_dir():
        raise bad_input(f"{output} is a folder. Give the name of a file.")
    elif output.suffix.lower() == _DATASET and not engine:
        raise bad_input("--no-engine writes a page, so the output cannot be a .coresample dataset.")


@contextmanager
def preparing(output: Path, *, engine: bool) -> Iterator[None]:
    """Gets ready for a page on a thread, which uses the time that an analysis spends waiting for its processes."""

    def prepare() -> None:
        from exporter.report import page

        page.prepare(engine=engine)

    with ThreadPoolExecutor(1) as thread:
        if output.suffix.lower() != _DATASET:
            thread.submit(prepare)  # A failure comes up again when the page is rendered.
        yield


def write_output(output: Path, chunks: Dataset, *, engine: bool) -> int:
    """Returns its size."""
    if not is_output_name(output):
        return _write_site(output, chunks, engine=engine)
    if output.suffix.lower() == _DATASET:
        data = dataset_file(chunks)
    else:
        from exporter.report.page import render_page

        data = render_page(chunks, engine=engine)
    replace_file(output, data)
    return len(data)


def _check_site(folder: Path) -> None:
    for needed in (folder / site.CHUNK_FOLDER, folder, *folder.parents):
        if os.path.lexists(needed) and not needed.is_dir():
            raise bad_input(
                f"{needed} is a file, and a site needs a folder there. For one file, end the output's name in .html."
            )
    if os.path.lexists(folder / site.INDEX) and not is_site(folder):
        raise bad_input(f"{folder / site.INDEX} was not written by coresample. Give another folder, or remove it.")


def _write_site(folder: Path, chunks: Dataset, *, engine: bool) -> int:
    """A write that fails takes its new chunks back. One that succeeds keeps the previous ones, for open tabs."""
    from exporter.report.page import render_site

    page, scripts = render_site(chunks, engine=engine)
    _check_site(folder)  # Again, as an analysis takes a while.
    with _writing(folder):
        previous = _linked_chunks(folder)
        new = {path for path in scripts if not (folder / path).exists()}
        try:
            _write_site_files(folder, page, scripts)
        except BaseException:
            for path in new - _linked_chunks(folder):
                (folder / path).unlink(missing_ok=True)
            raise
        _delete_chunks(folder, keeping=previous.union(scripts))
    return len(page) + sum(map(len, scripts.values()))


def _write_site_files(folder: Path, page: bytes, scripts: Mapping[str, bytes]) -> None:
    """The page comes last, so that whoever loads it, at any moment, finds its chunks."""
    for path, script in scripts.items():
        if not (folder / path).is_file() or (folder / path).read_bytes() != script:
            _replace(folder / path, script)
    if not os.path.lexists(folder / site.NO_JEKYLL):
        _replace(folder / site.NO_JEKYLL, site.NO_JEKYLL_SIGNATURE + b"\n")
    _replace(folder / site.INDEX, page)


def _linked_chunks(folder: Path) -> set[str]:
    return site.linked_paths((folder / site.INDEX).read_bytes()) if is_site(folder) else set()


def _delete_chunks(folder: Path, *, keeping: set[str]) -> None:
    """Only files that have both the name and the first bytes of one of ours."""
    for file in (folder / site.CHUNK_FOLDER).glob("*.js"):
        path = file.relative_to(folder).as_posix()
        if path not in keeping and site.CHUNK_PATH.fullmatch(path) and is_own_file(file):
            file.unlink(missing_ok=True)


def replace_file(output: Path, data: bytes) -> None:
    """In one step, so that a failure leaves an earlier one whole. A device or a pipe is written to, and stays."""
    with _writing(output):
        if output.is_char_device() or output.is_fifo():
            output.write_bytes(data)
        else:
            _replace(output, data)


def _replace(output: Path, data: bytes) -> None:
    target = output.resolve()
    partial = target.with_name(f".coresample-{secrets.token_hex(4)}.tmp")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _writing(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise io_failure(f"{output} cannot be written: {error.strerror}.") from error
