"""Lists all that users' scripts can rely on, beside the commands' schemas. Run as a module, it prints the list."""

import inspect
import re

import click
import yaml

import coresample
from coresample.surfaces.cli.app import app
from coresample.surfaces.http.app import routes
from coresample.surfaces.http.replies import STATUSES
from coresample.surfaces.mcp.tools import listed_tools
from query_core.errors import CODES
from tests.helpers.checkout import CHECKOUT

_ACTION = CHECKOUT / "action.yml"
_PAGES_OWN = ("/app.js", "/app.css")


def public_surface():
    """One promise to a line, so that an addition changes no line."""
    action = yaml.safe_load(_ACTION.read_bytes())
    return [
        *(line for name in coresample.__all__ for line in _python(f"coresample.{name}", getattr(coresample, name))),
        *(f"python coresample.Error.{name}" for name in vars(coresample.Error("internal", ""))),
        *_command_line("coresample", app),
        *(
            f"http {min(route.methods)} {route.path}"
            for route in routes(None, None, "")
            if route.path not in _PAGES_OWN
        ),
        *(f"failure {reason}: exit {code}, http {STATUSES[reason]}" for reason, code in CODES.items()),
        *(f"mcp {tool.name}" for tool in listed_tools(live=True, everything=False, max_bytes=72_000)),
        *(f"action input {name} = {about['default']!r}" for name, about in action["inputs"].items()),
        *(f"action output {name}" for name in action["outputs"]),
    ]


def _python(name, value):
    yield f"python {name}"
    if inspect.isfunction(value):
        for place, parameter in enumerate(inspect.signature(value).parameters.values()):
            position = "" if parameter.kind == parameter.KEYWORD_ONLY else f" {place}"
            default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
            yield f"python {name}({parameter.name}{default}): {parameter.kind.description}{position}"
    elif inspect.isclass(value):
        yield from (f"python {name}.{field}" for field in inspect.get_annotations(value))
        for member, function in vars(value).items():
            is_constructor = member == "__init__" and value is coresample.Engine
            if inspect.isfunction(function) and (is_constructor or not member.startswith("_")):
                yield from _python(f"{name}.{member}", function)


def _command_line(words, command):
    context = click.Context(command)
    yield words
    arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
    for parameter in command.params:
        about = parameter.to_info_dict()
        spellings = [f"argument {arguments.index(parameter) + 1}"] if parameter in arguments else parameter.opts
        traits = [
            "flag" if about.get("is_flag") else re.sub(" range$", "", parameter.type.name),
            *["repeatable"] * (parameter.multiple or parameter.nargs == -1),
            *["required"] * parameter.required,
            *[f"default {about['default']}"] * (about["default"] not in (None, "") and not about.get("is_flag")),
            *(f"{end} {about['type'][end]}" for end in ("min", "max") if about["type"].get(end) is not None),
        ]
        for spelling in spellings:
            yield f"{words} {spelling}: {', '.join(traits)}"
            yield from (f"{words} {spelling} {value}" for value in about["type"].get("choices", ()))
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from _command_line(f"{words} {name}", command.get_command(context, name))


if __name__ == "__main__":
    print(*public_surface(), sep="\n")
