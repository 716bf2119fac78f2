"""Rewrite the generated parts of these pages from the code: `python -m docs.generate`."""

import ast
import inspect
import json
import re
import typing
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from puzzlemill.config.loading import Config
from puzzlemill.contract import limits
from puzzlemill.contract.settings import Settings
from puzzlemill.store.catalogue import TABLES
from puzzlemill.store.history import SNAPSHOT

PAGES = sorted(Path(__file__).parent.glob("*.md"))


def _within(annotation: Any) -> Iterator[type[Settings]]:
    """The sections of the config that a type leads to, with those that they extend."""
    if isinstance(annotation, type) and issubclass(annotation, Settings):
        yield from (section for section in annotation.__mro__ if issubclass(section, Settings))
        parts = [field.annotation for field in annotation.model_fields.values()]
    else:
        parts = list(typing.get_args(annotation))
    for part in parts:
        yield from _within(part)


SECTIONS = {section.__name__: section for section in _within(Config)}
_BLOCK = re.compile(r"(<!-- generated: (\w+) ?(\w*) -->\n).*?(<!-- end -->)", re.DOTALL)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = field.default
    if isinstance(value, Settings) and not value.model_fields_set:
        return "on"
    plain = value.model_dump(exclude_unset=True) if isinstance(value, Settings) else value
    return "`" + (json.dumps(to_jsonable_python(plain)).replace('"', "") or '""') + "`"


def _choices(annotation: Any) -> list[str]:
    parts = typing.get_args(annotation)
    if typing.get_origin(annotation) is Literal:
        return list(parts)
    return [choice for part in parts for choice in _choices(part)]


def _descriptions(section: type[Settings]) -> dict[str, str]:
    """The string under each field. pydantic can read these too, but would do so at every start."""
    classes = (ast.parse(inspect.getsource(c)).body[0] for c in section.__mro__ if issubclass(c, Settings))
    return {
        field.target.id: below.value.value
        for definition in classes
        for field, below in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr)
    }


def _meaning(text: str, field: FieldInfo) -> str:
    choices = [f"`{choice}`" for choice in _choices(field.annotation)]
    is_new = len(choices) > 1 and not all(choice in text for choice in choices)
    return f"{text} One of {', '.join(choices)}." if is_new else text


def _settings(name: str) -> str:
    fields, texts = SECTIONS[name].model_fields, _descriptions(SECTIONS[name])
    rows = (
        (f"`{field.alias or key}`", _default(field), _meaning(texts[key], field))
        for key, field in fields.items()
    )
    return _table(("key", "default", "meaning"), rows)


def _schema(name: str) -> str:
    table = {**TABLES, SNAPSHOT.name: SNAPSHOT}[name]
    rows = ((f"`{column}`", str(dtype), meaning) for column, (dtype, meaning) in table.columns.items())
    return f"A row per {table.row}.\n\n" + _table(("column", "type", "meaning"), rows)


def _limits(_: str) -> str:
    found = (value for value in vars(limits).values() if isinstance(value, limits.Limit))
    return _table(("at most", "of"), ((f"{limit.most:,}", limit.what) for limit in found))


def refreshed(page: str) -> str:
    makers = {"settings": _settings, "schema": _schema, "limits": _limits}
    return _BLOCK.sub(lambda match: match[1] + makers[match[2]](match[3]) + match[4], page)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
