"""Models the few functions of Node and of JavaScript with which configs build paths and tables."""

from collections.abc import Callable
from posixpath import basename, dirname, join, normpath

from coresample.extract.languages.javascript.configs.values import Call, Outside, Regex, Value, settings

_PATH_MODULES = frozenset({"path", "path/posix", "pathe", "upath"})
_SAME_TEXT = "fileURLToPath pathToFileURL normalizePath normalize realpathSync slash String"


def outside_module(specifier: str) -> Outside:
    name = specifier.removeprefix("node:")
    return Outside("path" if name in _PATH_MODULES else name)


def member(owner: Value, key: Value) -> Value:
    if isinstance(owner, list) and isinstance(key, int):
        return owner[key] if key < len(owner) else None
    if not isinstance(key, str):
        return None
    if isinstance(owner, Outside):
        return owner if key in ("default", "posix") else Outside(f"{owner.name}.{key}")
    if isinstance(owner, str):
        return _string_member(owner, key)
    return _list_method(owner, key) if isinstance(owner, list) else settings(owner).get(key)


def _string_member(text: str, key: str) -> Value:
    def replace(arguments: list[Value]) -> Value:
        # Configs mostly do this to turn Windows's separators into slashes.
        return text if arguments[1:] == ["/"] and arguments[0] in ("\\", Regex(r"\\"), Regex(r"\\+")) else None

    methods = {"toString": lambda _: text, "replace": replace, "replaceAll": replace}
    return text if key in ("pathname", "href") else methods.get(key)


def _list_method(items: list[Value], key: str) -> Value:
    def mapped(arguments: list[Value]) -> list[Value]:
        return [arguments[0]([item]) for item in items] if arguments and callable(arguments[0]) else []

    return {
        "map": mapped,
        "flatMap": lambda arguments: _flattened(mapped(arguments)),
        "concat": lambda arguments: _flattened([items, *arguments]),
        "filter": lambda arguments: items if arguments == [Outside("Boolean")] else None,
    }.get(key)


def _flattened(values: list[Value]) -> list[Value] | None:
    lists = [value if isinstance(value, list) else [value] for value in values]
    return [item for each in lists for item in each] if sum(map(len, lists)) < 10_000 else None


def call_outside(name: str, arguments: list[Value], working_folder: str) -> Value:
    """Return what a function from outside the repository gives. `working_folder` is an absolute path."""
    if name == "process.cwd":
        return working_folder
    if name.startswith("Object.") and arguments:
        return _object_function(name.removeprefix("Object."), arguments)
    function = _text_functions(working_folder).get(name if name.startswith("path.") else name.rpartition(".")[2])
    if function is None:
        return Call(name, arguments)
    return function(arguments) if arguments and all(isinstance(each, str) for each in arguments) else None


def _text_functions(working_folder: str) -> dict[str, Callable[[list[str]], Value]]:
    return {
        **dict.fromkeys([*_SAME_TEXT.split(), "path.normalize"], lambda texts: texts[0]),
        "path.resolve": lambda texts: normpath(join(working_folder, *texts)),
        "path.join": lambda texts: _normalised("/".join(filter(None, texts))),
        "path.dirname": lambda texts: dirname(texts[0].rstrip("/")),
        "path.basename": lambda texts: basename(texts[0]) if len(texts) == 1 else None,
        "URL": lambda texts: _normalised(join(dirname(texts[1]), texts[0])) if len(texts) == 2 else None,
        "RegExp": lambda texts: Regex(texts[0]),
        "createRequire": lambda _: Outside("require"),
        "createResolver": lambda texts: _nuxt_resolver(texts[0]),
    }


def _normalised(path: str) -> str:
    return normpath(path) + "/" * (basename(path) in ("", ".", ".."))


def _nuxt_resolver(base: str) -> Value:
    folder = dirname(base) if "." in basename(base) else base
    return {"resolve": lambda arguments: call_outside("path.resolve", arguments, folder)}


def _object_function(name: str, arguments: list[Value]) -> Value:
    first = arguments[0]
    if name == "fromEntries" and isinstance(first, list):
        pairs = (pair for pair in first if isinstance(pair, list) and len(pair) == 2)
        return {key: value for key, value in pairs if isinstance(key, str)}
    if name == "assign":
        return {key: value for each in arguments for key, value in settings(each).items()}
    if not isinstance(first, dict):
        return None
    return {"freeze": first, "keys": list(first), "entries": [list(pair) for pair in first.items()]}.get(name)
