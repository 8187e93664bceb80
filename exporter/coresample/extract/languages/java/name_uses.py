"""Collects the names in each type and method of a Java file, for finding unused code."""

import re

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts.name_uses import NameUses
from coresample.extract.languages.scoped.base_dialect import BaseDialect
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.scoped.name_parts import split_into_parts

_ANNOTATION = re.compile(r"@(?:\w++\.)*+(\w+)")
_MODIFIER = re.compile(r"\b(?:public|protected|private|static|native)\b")
_CLASS_LITERAL = re.compile(r"\b(?:(?:getLog\w*+|forClass)\(\s*+\w++|(\w++)\.class\b)")
_QUALIFIED_STRING = re.compile(r'"((?:[a-z]\w*+\.){2,}+[\w$]*+)')
_PREFIX = re.compile(r'\b(?:get(?:Declared)?Method|findMethod|startsWith)\([^"()]{0,80}"(\w{2,}+)"')
_LISTS_OWN_METHODS = re.compile(r"(?<![\w)]\.)\b(?:this\.)?getClass\(\)\s*+\.get(?:Declared)?Method")
_SCANS = re.compile(r"\b(?:getSubTypesOf|AssignableTypeFilter|ClassGraph|scanPackage\w*+|getTopLevelClasses\w*+)\b")
_SCRIPT_ENGINE = re.compile(r"javax\.script|mozilla\.javascript|groovy\.lang|graalvm\.polyglot|\.(?:jexl|mvel|luaj)")
_GENERATED = re.compile(rb"@mbg\.?generated|class GeneratedCriteria|@(?:javax\.[a-z.]{1,30})?Generated\b")
_STARTS_SPRING = re.compile(r"@SpringBootApplication\b|\bSpringApplication(?:\.run|Builder)?\(")


def read_name_uses(dialect: BaseDialect, symbols: list[Symbol]) -> NameUses:
    """A part's `decorators` include its modifiers, and a method `has_effects` if it has a body.

    It `inspects` the types of its class literals. A file `inspects_itself` if it imports a script engine,
    and `has_effects` if a generator wrote some of it and would write that again.
    """
    pieces, texts = split_into_parts(dialect, symbols, _is_part), []
    for part, form, own in pieces:
        texts.append(text := " ".join(own))
        part.inspects = sorted(set(_CLASS_LITERAL.findall(text)) - {""}) if ".class" in text else []
        part.inspects_self = "getClass" in text and bool(_LISTS_OWN_METHODS.search(text))
        if form and (name := form.part("name")):
            # A method's parameters may have annotations that register it, as `@Observes` does.
            end = (form.part("parameters") or name).end_byte
            header = dialect.file.between(form.node.start_byte, end)
            part.decorators = [*_MODIFIER.findall(header), *(f"@{each}" for each in _ANNOTATION.findall(header))]
            part.has_effects = part.kind == "method" and form.part("body") is not None
    text = " ".join(texts)
    return NameUses(
        [piece.part for piece in pieces],
        " ".join(sorted(set(_QUALIFIED_STRING.findall(text)))),
        sorted({f"{prefix}*" for prefix in _PREFIX.findall(text)}) if "Method" in text else [],
        is_program="Spring" in text and bool(_STARTS_SPRING.search(text)),
        has_effects=bool(_GENERATED.search(dialect.file.source)),
        inspects_itself=bool(_SCRIPT_ENGINE.search(texts[0])),
        lists_modules=bool(_SCANS.search(text)),
    )


def _is_part(form: Form) -> bool:
    return form.node.type.endswith("_declaration") and form.node.type != "annotation_type_element_declaration"
