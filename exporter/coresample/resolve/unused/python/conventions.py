"""Lists what Python's tools and frameworks load or call by its name."""

import re
from typing import NamedTuple

from coresample.extract.languages.scoped.rules import words


class FileConvention(NamedTuple):
    paths: str
    reason: str
    is_whole: bool = True
    """Whether all that the file declares is read from outside. Otherwise the file is only loaded."""
    needs: str = ""
    """The package that some file must import for the convention to hold."""


_FILES = (
    FileConvention(r"__main__\.py", "`python -m` runs it", is_whole=False),
    FileConvention(r"(setup|hatch_build|pdm_build|build|versioneer|_version|conanfile)\.py", "the build uses it"),
    FileConvention(r"(noxfile|toxfile|fabfile|dodo|pavement|locustfile\w*|fabfile/.*)\.py", "a task runner loads it"),
    FileConvention(r"tasks(/.*)?\.py", "Invoke loads it", needs="invoke"),
    FileConvention(r"(docs?|documentation)/.*\.py|conf\.py", "the documentation's build uses it"),
    FileConvention(r"(\w*[aw]sgi\w*|gunicorn[\w.]*|guniconf)\.py", "a web server loads it"),
    FileConvention(r"(\w*migrations?|alembic|versions|upgrades)/.*\.py", "a migration tool loads it"),
    FileConvention(r"(site|user)customize\.py|hook-[\w.]+\.py|\.[^/]+/.*\.py", "a tool loads it by its place"),
    FileConvention(r"(celeryconfig|jupyter\w+_config)\.py", "a tool reads it as its settings"),
    FileConvention(r"(\w*settings\w*|settings/.*)\.py", "it holds Django's settings", needs="django"),
    FileConvention(r"(lambda_function|lambda_handler|function_app)\.py", "a cloud runtime loads it"),
    FileConvention(r"(custom_components|dags|cogs|\w+_plugins|spiders)/.*\.py", "a host program loads it as a plugin"),
    FileConvention(r"pages/.*\.py", "Streamlit shows it as a page", needs="streamlit"),
    FileConvention(r"pages/.*\.py", "Dash shows it as a page", needs="dash"),
    FileConvention(r"management/commands/[^_/][^/]*\.py", "Django runs it as a command", is_whole=False),
    FileConvention(r"templatetags/.*\.py", "Django loads its template tags", is_whole=False),
    FileConvention(r"(apps|formats|search_indexes|translation)\.py", "Django loads it", needs="django"),
    FileConvention(r"(wagtail_hooks|cms_\w+)\.py", "the content management system loads it", needs="django"),
    FileConvention(
        r"(models|admin|urls|signals|receivers|checks|rules|lookups|cron|jobs|\w+_registry)(/__init__)?\.py",
        "Django or one of its apps loads it",
        is_whole=False,
        needs="django",
    ),
    FileConvention(r"(tasks|celery)(/__init__)?\.py", "a task queue loads it", is_whole=False),
    FileConvention(r"(main|app|application|manage|server|run|index)\.py", "its name marks a program", is_whole=False),
)  # fmt: skip
FILES = tuple((re.compile(rf"(?:^|/)(?:{each.paths})$"), each) for each in _FILES)

STEPS_AND_FIXTURES = re.compile(r"(^|/)(features/(steps/.*|environment)|conftest)\.py$")
SETTINGS = re.compile(r"(^|/)\w*(settings|config|conf|defaults)\w*(/[^/]*)?\.py$")
"""A framework may read any constant or class of these files."""

CALLED_FUNCTIONS = re.compile(
    r"__\w+__|pytest_\w+|(lambda_)?handler|create_app|make_app|includeme|load_i?python_extension|setup|teardown"
    r"|_?(load_)?_?jupyter_\w+|load_tests"
)

PLAIN_DECORATORS = words(
    """
    property cached_property classproperty staticmethod classmethod abstractmethod abstractproperty setter getter
    deleter overload final dataclass define frozen total_ordering unique runtime_checkable cache lru_cache wraps
    contextmanager asynccontextmanager atomic login_required permission_required staff_member_required csrf_exempt
    require_GET require_POST require_safe require_http_methods never_cache method_decorator retry
    """
)
"""These change what they decorate, and hand it to nobody. Any other decorator may register it."""

PROTOCOL_METHODS = re.compile(
    r"""_\w+_|_repr_\w+|_ipython_\w+|_asdict|_(?:rich|sa|pytest)\w+|(?:visit|depart|pytest|on|do|test)_\w+
    |read(?:able|into|lines?|1)?|write(?:able|lines)?|writable|seek(?:able)?|tell|flush|a?close|fileno|isatty|truncate
    |keys|values|items|get|send|throw|filter|format|emit|handle|default|encode|decode|run|start|stop|main|setup|teardown
    |find_(?:spec|module)|(?:create|exec|load)_module|invalidate_caches|persistent_(?:id|load)
    |(?:connection|data|datagram|eof|error)_(?:made|lost|received)|(?:pause|resume)_writing
    |process_\w+|from_(?:crawler|settings)|(?:open|close)_spider|db_for_(?:read|write)|allow_(?:relation|migrate)
    |authenticate|get_user|has_(?:module_|object_)?perms?(?:ission)?|get_(?:\w+_)?permissions|get_help_text|validate
    |to_(?:python|url)|deconstruct|resolve_expression|as_\w*sql\w*|is_(?:active|authenticated|anonymous)|get_id
    |init_app|fit|transform|predict|forward|(?:get|set)_params|model_post_init|get_absolute_url|natural_key
    """,
    re.VERBOSE,
)
"""Outside code calls these on any object that it is given, whatever the class inherits."""


class Base(NamedTuple):
    names: str
    """A pattern for the dotted names of some classes from outside the project."""
    hooks: str = ""
    """A pattern for the methods that they call."""
    registers: bool = False
    """Whether declaring a subclass has an effect, such as a table in a database."""


_ANY = r"\w+"
_BASES = (
    Base(r"object|abc\.\w+|typing(_extensions)?\.(Generic|Protocol|NamedTuple|TypedDict)|enum\.\w+|msgspec\.Struct"),
    Base(r"[A-Z]\w*(Error|Warning)|(Base)?Exception", "with_traceback|add_note"),
    Base(r"[\w.]+(Error|Exception)", _ANY),
    Base(r"str|int|float|dict|list|set|tuple|collections\.[\w.]+|threading\.Thread", _ANY),
    Base(
        r"pydantic(_settings)?\.([\w.]+\.)?(BaseModel|BaseSettings|GenericModel|RootModel)",
        r"model_\w+|dict|json|copy|schema\w*|parse_\w+|from_orm|\w*customise_sources|_\w+",
    ),
    Base(
        r"django\.(contrib\.gis\.)?db\.models\.(base\.)?Model|model_utils\.models\.\w+",
        r"a?save\w*|a?delete|\w*clean\w*|validate_\w+|a?refresh_from_db|from_db|check|get_\w+_display|_\w+"
        r"|get_(next|previous)_\w+|get_(deferred_fields|constraints)|\w+_error_message|serializable_value",
        registers=True,
    ),
    Base(r"(\w+\.)*db\.Model|sqlalchemy\.[\w.]*(DeclarativeBase|AsyncAttrs)|Base", r"query\w*", registers=True),
    Base(
        r"django\.(forms|views|contrib\.auth\.(forms|views|mixins)|db\.models\.\w*(Manager|QuerySet|Choices))[\w.]*"
        r"|rest_framework\.(serializers|views|viewsets|generics|mixins|permissions|pagination|exceptions)\.\w+"
        r"|(wtforms|flask_wtf|flask\.views|werkzeug\.exceptions|(fastapi|starlette)\.exceptions)\.[\w.]+",
        _ANY,
    ),
)
_COMPILED = tuple((re.compile(each.names), each) for each in _BASES)
_UNKNOWN = Base("", _ANY, registers=True)


def outside_base(name: str) -> Base:
    """A class that is not listed may call any method of a subclass, and may register the subclass."""
    return next((base for pattern, base in _COMPILED if pattern.fullmatch(name)), _UNKNOWN)
