"""Writes an export as a report, a dataset file or a site folder."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from coresample.inputs.files.own_output import CHUNK_FOLDER, INDEX, NO_JEKYLL_SIGNATURE, REPORT_SIGNATURE, is_site
from coresample.publish.dataset.chunked import Dataset
from coresample.publish.report import embedded, site
from coresample.support.atomic_write import TEMPORARY_NAME, replace_atomically, replace_file, writing_to
from coresample.support.errors import bad_input
from query_core.dataset.file import dataset_file

_PAGE, _DATASET = (".html", ".htm"), ".coresample"


def is_output_name(file: Path) -> bool:
    """Return whether this names a report or a dataset file. Any other output is a site."""
    return file.suffix.lower() in (*_PAGE, _DATASET)


def check_output(output: Path, *, engine: bool) -> None:
    """Refuse at once an output that would otherwise fail after the whole analysis."""
    if not is_output_name(output):
        _check_site(output)
    elif output.is_dir():
        raise bad_input(f"{output} is a folder. Give the name of a file.")
    elif output.suffix.lower() == _DATASET and not engine:
        raise bad_input("--no-engine writes a page, so the output cannot be a .coresample dataset.")


@contextmanager
def preparing(output: Path, *, engine: bool) -> Iterator[None]:
    """Load the page's templates and runtime on a thread, while the analysis waits for its processes."""

    def prepare() -> None:
        from coresample.publish.report import page

        page.prepare(engine=engine)

    with ThreadPoolExecutor(1) as thread:
        if output.suffix.lower() != _DATASET:
            thread.submit(prepare)  # A failure comes up again when the page is rendered.
        yield


def write_output(output: Path, chunks: Dataset, *, engine: bool) -> int:
    """Write the output, and return its size in bytes."""
    if not is_output_name(output):
        return _write_site(output, chunks, engine=engine)
    if output.suffix.lower() == _DATASET:
        data = dataset_file(chunks)
    else:
        from coresample.publish.report.page import render_page

        data = render_page(chunks, engine=engine)
    replace_file(output, data)
    return len(data)


def _check_site(folder: Path) -> None:
    for needed in (folder / CHUNK_FOLDER, folder, *folder.parents):
        if os.path.lexists(needed) and not needed.is_dir():
            raise bad_input(
                f"{needed} is a file, and a site needs a folder there. For one file, end the output's name in .html."
            )
    with writing_to(folder):
        if os.path.lexists(folder / INDEX) and not (is_site(folder) or _has_damaged_page(folder)):
            raise bad_input(f"{folder / INDEX} was not written by coresample. Give another folder, or remove it.")


def _has_damaged_page(folder: Path) -> bool:
    """Recognise a page of ours that has lost its signature: by its markup, or by being blank beside our chunks."""
    page = _read_page(folder)
    if site.linked_paths(page) or embedded.END.search(page):
        return True
    is_blank = (folder / INDEX).is_file() and REPORT_SIGNATURE.startswith(page.rstrip(b"\0"))
    return is_blank and any(map(site.is_chunk_file, _files_in(folder / CHUNK_FOLDER)))


def _write_site(folder: Path, chunks: Dataset, *, engine: bool) -> int:
    """Replace the site in this folder. If the write fails, the new chunks are removed and the earlier site stays."""
    from coresample.publish.report.page import render_site

    page, scripts = render_site(chunks, engine=engine)
    _check_site(folder)  # The folder may have changed during the analysis.
    with writing_to(folder):
        previous = site.linked_paths(_read_page(folder))
        new = {path for path in scripts if not (folder / path).exists()}
        try:
            _write_site_files(folder, page, scripts)
        except BaseException:
            for path in new - site.linked_paths(_read_page(folder)):
                (folder / path).unlink(missing_ok=True)
            raise
        _delete_leftovers(folder, previous=previous, current=set(scripts))
    return len(page) + sum(map(len, scripts.values()))


def _write_site_files(folder: Path, page: bytes, scripts: Mapping[str, bytes]) -> None:
    """The page comes last, so that whoever loads it, at any moment, finds its chunks."""
    for path, script in scripts.items():
        if not (folder / path).is_file() or (folder / path).read_bytes() != script:
            replace_atomically(folder / path, script)
    if not os.path.lexists(folder / site.NO_JEKYLL):
        replace_atomically(folder / site.NO_JEKYLL, NO_JEKYLL_SIGNATURE + b"\n")
    replace_atomically(folder / INDEX, page)


def _delete_leftovers(folder: Path, *, previous: set[str], current: set[str]) -> None:
    """Delete the chunks of earlier exports and the temporary files of killed ones, as both can hold withheld text.

    A chunk is recognised by its signature, or, if that is damaged, by the previous page's link to it.
    """
    chunk_folder = folder / CHUNK_FOLDER
    for file in _files_in(chunk_folder):
        path = file.relative_to(folder).as_posix()
        if path not in current and (path in previous or site.is_chunk_file(file)):
            file.unlink(missing_ok=True)
    for file in [*_files_in(folder), *_files_in(chunk_folder)]:
        if TEMPORARY_NAME.fullmatch(file.name):
            file.unlink(missing_ok=True)
    with suppress(OSError):  # The folder is removed only if it is empty.
        chunk_folder.rmdir()


def _read_page(folder: Path) -> bytes:
    page = folder / INDEX
    return page.read_bytes() if page.is_file() else b""


def _files_in(folder: Path) -> list[Path]:
    return [file for file in folder.iterdir() if file.is_file()] if folder.is_dir() else []
