"""Finds the calls by which an application's own Nuxt modules add imports and components."""

import re
from collections.abc import Iterator

from coresample.extract.languages.javascript.configs.frameworks import App
from coresample.extract.languages.javascript.configs.reader import ConfigFiles
from coresample.extract.languages.javascript.configs.values import Call, repository_path, strings
from coresample.extract.languages.javascript.globs import Glob, PathIndex

_KIT_CALL = re.compile(rb"(add(?:(?:Server)?Imports(?:Dir)?|ComponentsDir|Component))\(")
_SCRIPT = "{ts,js,mts,mjs}"
_MOST_CALLS = 500


def kit_calls(layer: App, index: PathIndex, configs: ConfigFiles) -> Iterator[Call]:
    """Yield the calls in the modules below `modules/`, and in those that the config names by a relative path."""
    globs = [Glob(layer.root, f"modules/{{*,*/index}}.{_SCRIPT}")]
    for written in strings(layer.config.get("modules")):
        if written.startswith((".", "/")) and (path := repository_path(written, layer.root)):
            folder, _, name = path.rpartition("/")
            globs.append(Glob(folder, f"{name}{{,.{_SCRIPT},/index.{_SCRIPT}}}"))
    for path in sorted({path for glob in globs for path in index.matching(glob)}):
        module = configs.read(path)
        for match in list(_KIT_CALL.finditer(module.file.source))[:_MOST_CALLS]:
            node = module.file.root.descendant_for_byte_range(*match.span())
            call = module.evaluate(node) if node is not None and node.type == "call_expression" else None
            if isinstance(call, Call) and call.arguments:
                yield Call(match[1].decode(), call.arguments)
