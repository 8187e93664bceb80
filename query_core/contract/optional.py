"""Converts missing values to UNSET, so that their fields are left out of an answer."""

from typing import TypeVar

from msgspec import UNSET, UnsetType

T = TypeVar("T")


def unless_none(value: T | None) -> T | UnsetType:
    return UNSET if value is None else value


def unless_empty(value: T | None) -> T | UnsetType:
    return value or UNSET
