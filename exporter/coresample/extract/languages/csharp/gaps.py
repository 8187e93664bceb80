"""Lists the valid C# that the grammar rejects."""

from coresample.extract.languages.repairs import Rewrite, as_name

GAPS = (
    # if (async), where a contextual keyword is a name
    Rewrite(rb"\b(async|file|partial|required|scoped)(?=[.,;)]| *[=?:&|])", as_name, at_errors=True),
)
