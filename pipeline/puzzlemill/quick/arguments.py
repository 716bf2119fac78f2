"""Checks on the arguments of the Python API."""

from collections.abc import Iterable
from typing import Any, get_args

from puzzlemill.contract.errors import InputError


def list_strings(texts: str | Iterable[str]) -> list[str]:
    """A single string is split at whitespace."""
    if isinstance(texts, str):
        return texts.split()
    items = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, bytes) else [texts]
    if invalid := [item for item in items if not isinstance(item, str)]:
        raise InputError(f"{invalid[0]!r} is not text, such as 'slate:00100' for a clue")
    return items


def check_choice(name: str, value: object, literal_type: Any) -> None:
    """None stands for the config's value."""
    if value not in (None, *get_args(literal_type)):
        raise InputError(f"{name}: give one of {', '.join(get_args(literal_type))}, not {value!r}")
