"""Lists Python's built-in names, so that results do not depend on the version of Python that runs the export."""

TYPES = frozenset(
    "bool bytearray bytes complex dict float frozenset int list memoryview range set slice str tuple".split()  # noqa: SIM905
)
RETURNING_DATA = TYPES | {"ascii", "bin", "chr", "format", "hex", "len", "oct", "open", "ord", "repr", "sorted"}

_OTHERS = """
    __import__ abs aiter all anext any breakpoint callable classmethod compile delattr dir divmod enumerate eval exec
    exit filter getattr globals hasattr hash help id input isinstance issubclass iter locals map max min next object pow
    print property quit reversed round setattr staticmethod sum super type vars zip Ellipsis NotImplemented
    BaseException BaseExceptionGroup Exception ExceptionGroup GeneratorExit KeyboardInterrupt StopAsyncIteration
    StopIteration SystemExit Warning
"""
_ERRORS = """
    Arithmetic Assertion Attribute BlockingIO BrokenPipe Buffer ChildProcess Connection ConnectionAborted
    ConnectionRefused ConnectionReset EOF Environment FileExists FileNotFound FloatingPoint IO Import Indentation Index
    Interrupted IsADirectory Key Lookup Memory ModuleNotFound Name NotADirectory NotImplemented OS Overflow Permission
    ProcessLookup Recursion Reference Runtime Syntax System Tab Timeout Type UnboundLocal Unicode UnicodeDecode
    UnicodeEncode UnicodeTranslate Value ZeroDivision
"""
_WARNINGS = "Bytes Deprecation Encoding Future Import PendingDeprecation Resource Runtime Syntax Unicode User"

NAMES = RETURNING_DATA.union(
    _OTHERS.split(), (f"{name}Error" for name in _ERRORS.split()), (f"{name}Warning" for name in _WARNINGS.split())
)
