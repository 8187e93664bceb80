"""Reads Cobertura's and JaCoCo's XML. No DTD is loaded, and a file that declares an entity is refused."""

import re
from xml.parsers import expat

from coresample.enrich.coverage.model import FileCoverage, Report
from coresample.inputs.files.coverage_formats import COBERTURA, JACOCO

_CONDITIONS = re.compile(r"\((\d+)/(\d+)\)")
_CUT_OFF = {
    expat.errors.codes[message]
    for message in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN)
}


def read_cobertura(text: str) -> Report:
    return _Cobertura().read(text)


def read_jacoco(text: str) -> Report:
    return _Jacoco(JACOCO).read(text)


class _Reader:
    def __init__(self, name: str) -> None:
        self.report = Report(name)
        self.file: FileCoverage | None = None
        self.parser = expat.ParserCreate()

    def read(self, text: str) -> Report:
        parser = self.parser
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.EntityDeclHandler = _refuse_entity
        try:
            parser.Parse(text.lstrip(), True)
        except expat.ExpatError as error:
            raise ValueError("it is cut off" if error.code in _CUT_OFF else str(error)) from error
        except KeyError as error:
            raise ValueError(f"line {parser.CurrentLineNumber} lacks the attribute {error}") from error
        return self.report

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def end(self, tag: str) -> None:
        raise NotImplementedError


def _refuse_entity(*_: object) -> None:
    raise ValueError("it declares an XML entity, and those are not expanded")


class _Cobertura(_Reader):
    """A file may have several classes. The lines of a class's methods count only if it lists none of its own."""

    def __init__(self) -> None:
        super().__init__(COBERTURA)
        self._class = self._method = ""
        self._in_method = self._has_lines = False
        self._method_lines: list[dict[str, str]] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "line" and self.file and self._in_method:
            self._method_lines.append(attributes)
            self.file.functions += [(self._method, int(attributes["number"]))] if self._method else []
            self._method = ""
        elif tag == "line" and self.file:
            self._has_lines = True
            self._add_line(self.file, attributes)
        elif tag == "class":
            self.file, self._class = self.report.file(attributes["filename"]), attributes.get("name", "")
            self._has_lines, self._method_lines = False, []
        elif tag == "method":
            self._in_method, self._method = True, attributes.get("name", "")
        elif tag == "source":
            self.report.sources.append("")
            self.parser.CharacterDataHandler = self._add_to_source

    def end(self, tag: str) -> None:
        if tag == "method":
            self._in_method = False
        elif tag == "class" and self.file:
            for attributes in () if self._has_lines else self._method_lines:
                self._add_line(self.file, attributes)
            self.file = None
        elif tag == "source":
            self.report.sources[-1] = self.report.sources[-1].strip()
            self.parser.CharacterDataHandler = None

    def _add_to_source(self, text: str) -> None:
        self.report.sources[-1] += text

    def _add_line(self, file: FileCoverage, attributes: dict[str, str]) -> None:
        line = int(attributes["number"])
        file.add_line(line, float(attributes["hits"]) > 0)
        if "condition-coverage" in attributes and (found := _CONDITIONS.search(attributes["condition-coverage"])):
            file.add_counted_branches(line, int(found[1]), int(found[2]), self._class)


class _Jacoco(_Reader):
    """A line is covered if any of its instructions ran."""

    _package = ""
    _groups: tuple[str, ...] = ()

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "line" and self.file:
            line, covered = int(attributes["nr"]), int(attributes.get("cb", 0))
            self.file.add_line(line, int(attributes.get("ci", 0)) > 0)
            self.file.add_counted_branches(line, covered, covered + int(attributes.get("mb", 0)))
        elif tag == "package":
            self._package = attributes["name"]
        elif tag == "group":
            self._groups += (attributes["name"],)
        elif tag == "sourcefile":
            self.file = self._file(attributes["name"])
        elif tag == "class" and "sourcefilename" in attributes:
            self.file = self._file(attributes["sourcefilename"])
        elif tag == "method" and self.file and "line" in attributes:
            self.file.functions.append((attributes["name"], int(attributes["line"])))

    def end(self, tag: str) -> None:
        if tag in ("class", "sourcefile"):
            self.file = None
        elif tag == "group":
            self._groups = self._groups[:-1]

    def _file(self, name: str) -> FileCoverage:
        """Two modules of one report may each have a file of the same package and name."""
        path = f"{self._package}/{name}".lstrip("/")
        return self.report.files.setdefault("\0".join([*self._groups, path]), FileCoverage(path))
