"""Converts between LSP's columns, which count UTF-16 code units, and Python's string indexes."""


def utf16_column(line: str, index: int) -> int:
    return len(line[:index].encode("utf-16-le", "surrogatepass")) // 2


def index_of(line: str, column: int) -> int:
    return len(line.encode("utf-16-le", "surrogatepass")[: 2 * column].decode("utf-16-le", "replace"))
