"""Analyses a project that has no config yet, and gathers the proposals for one."""

from pathlib import Path

from coresample.extract.texts import read_texts
from coresample.inputs.options import AnalysisOptions
from coresample.pipeline.run import analyse_imports
from coresample.store.memory import loaded
from coresample.support.progress import Progress
from coresample.surfaces.init.entry_points import guess_entry_points
from coresample.surfaces.init.layers import find_layers
from coresample.surfaces.init.proposal import Proposals
from coresample.surfaces.init.vendored import find_vendored
from query_core.dataset.text import FileText
from query_core.support.ids import file_id, real_path

_PRODUCT_ROLES = ("source", "barrel", "types", "entry")


def survey(root: Path, progress: Progress) -> Proposals:
    run = analyse_imports(root, AnalysisOptions(), progress, with_unused=True)
    snapshot = loaded(run.snapshots[-1], [])
    files = snapshot.tree.files
    paths = list(map(real_path, files.ids))

    def read(path: str) -> str:
        name = file_id(path)
        hashes = {name: snapshot.content_hash(snapshot.tree.file_rows[name])}
        text = read_texts(run.workspace, snapshot.record.commit, hashes).get(name)
        return text.as_string() if isinstance(text, FileText) else ""

    code = {row: path for row, path in enumerate(paths) if files.languages[row] and files.roles[row] in _PRODUCT_ROLES}
    vendored = find_vendored(paths, list(code.values()), read, run.workspace.repository)
    folders = tuple(each.path for each in vendored)
    own = {row: path for row, path in code.items() if not path.startswith(folders)}
    return Proposals(vendored, guess_entry_points(snapshot, own), find_layers(snapshot, own))
