"""LSP counts a line's columns in UTF-16 code units, and Python in code points."""


def utf16_column(line: str, index: int) -> int:
    return len(line[:index].encode("utf-16-le", "surrogatepass")) // 2


def index_of(line: str, column: int) -> int:
    return len(line.encode("utf-16-le", "surrogatepass")[: 2 * column].decode("utf-16-le", "replace"))
