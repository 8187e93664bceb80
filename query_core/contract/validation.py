"""Validates an object field by field, so that one message can name everything that is wrong with it."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

import msgspec

S = TypeVar("S", bound=msgspec.Struct)


class Validation(Generic[S]):
    """Converts a mapping to a struct. `value` is None if there are `problems`. Unknown keys are only listed."""

    def __init__(self, given: Mapping[str, Any], struct_type: type[S], prefix: str = "") -> None:
        fields = {field.encode_name: field for field in msgspec.structs.fields(struct_type)}
        self.unknown_keys = [f"{prefix}{key}" for key in given if key not in fields]
        self.problems = [f"{prefix}{key}: missing" for key in fields if fields[key].required and key not in given]
        values = {
            field.name: self._convert(given[key], field.type, prefix + key)
            for key, field in fields.items()
            if key in given
        }
        self.value: S | None = None
        if not self.problems:
            try:
                self.value = struct_type(**values)
            except ValueError as error:
                self.problems.append(str(error))

    @classmethod
    def strictly(cls, written: Mapping[str, Any], struct_type: type[S]) -> "Validation[S]":
        """Validate a table of a config file. Its keys may have any case or style, and an unknown key is an error."""
        known = [field.encode_name for field in msgspec.structs.fields(struct_type)]
        given = normalize_keys(written, known)
        checked = cls({key: value for key, value in given.items() if not key.startswith("$")}, struct_type)
        if checked.unknown_keys:
            unknown = f"{', '.join(checked.unknown_keys)}: unknown or repeated key, expected one of {', '.join(known)}"
            checked.problems, checked.value = [unknown, *checked.problems], None
        return checked

    def _convert(self, value: Any, value_type: Any, name: str) -> Any:
        if isinstance(value, dict) and isinstance(value_type, type) and issubclass(value_type, msgspec.Struct):
            inner = Validation(value, value_type, f"{name}.")
            self.unknown_keys += inner.unknown_keys
            self.problems += inner.problems
            return inner.value
        try:
            return msgspec.convert(value, value_type)
        except (msgspec.ValidationError, UnicodeError) as error:
            self.problems.append(f"{name}: {_explain(str(error), value_type)}")
            return None


def normalize_keys(written: Mapping[str, Any], known: Iterable[str]) -> dict[str, Any]:
    """Respell keys such as `Exclude_Roles` as the known `excludeRoles`. A key's second spelling stays as written."""
    spellings = {_bare(key): key for key in known if key not in written}
    return {spellings.pop(_bare(key), key): value for key, value in written.items()}


def _bare(key: str) -> str:
    return key.strip().replace("_", "").replace("-", "").lower()


def _explain(message: str, value_type: Any) -> str:
    message = message.partition(" - at `")[0]
    described = msgspec.inspect.type_info(value_type)
    if message.startswith("Invalid enum value"):
        found = message.replace("Invalid enum value", "unknown value")
        return f"{found}, expected one of {', '.join(_choices(described))}"
    if "matching regex" in message and isinstance(described, msgspec.inspect.Metadata):
        return f"expected {(described.extra_json_schema or {})['description'].partition('. ')[0]}"
    return message[0].lower() + message[1:]


def _choices(described: Any) -> list[str]:
    if isinstance(described, msgspec.inspect.LiteralType):
        return list(map(str, described.values))
    inner = [getattr(described, part) for part in ("type", "item_type", "key_type") if hasattr(described, part)]
    return [choice for part in [*inner, *getattr(described, "types", ())] for choice in _choices(part)]
