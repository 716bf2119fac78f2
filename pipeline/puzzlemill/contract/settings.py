"""What the models of every config section have in common."""

import datetime
import difflib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo, model_validator

from puzzlemill.contract.redaction import redact_url


class Settings(BaseModel):
    """The string under each field is its line in docs/config.md."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _read(cls, value: Any) -> Any:
        value = cls.expand(value)
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        if not isinstance(value, dict | cls):
            advice = ", or null for none" if str(value).lower() in ("off", "false", "no", "none") else ""
            raise ValueError(f"expected keys and values, such as {{{keys[0]}: …}}{advice}")
        for key in value if isinstance(value, dict) else ():
            if key not in keys:
                nearest = difflib.get_close_matches(str(key), keys, n=1, cutoff=0)[0]
                is_typo = difflib.get_close_matches(str(key), keys, cutoff=0.7)
                others = "" if is_typo else f" (of {', '.join(keys)})"
                raise ValueError(f"unknown key {key!r}; the nearest valid key is {nearest!r}{others}")
        return value

    @classmethod
    def expand(cls, value: Any) -> Any:
        """Turn a section's short form into its full one."""
        return value


def _from_config_folder(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    return folder / path.expanduser()


ConfigPath = Annotated[Path, AfterValidator(_from_config_folder)]


def as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [] if value is None else [value]


def _calendar_day(value: Any) -> datetime.date:
    """pydantic by itself would take a number for seconds since 1970."""
    try:
        return datetime.date.fromisoformat(str(value))
    except ValueError:
        raise ValueError(f"give a date like 2024-02-04, not {value!r}") from None


CalendarDay = Annotated[datetime.date, BeforeValidator(_calendar_day)]


def _check_url(url: str) -> str:
    problem = f"{redact_url(url)!r} is not a URL"
    try:
        parts = urlsplit(url)
        has_host = parts.port != 0 and parts.hostname and " " not in parts.hostname
    except ValueError:
        # urllib's message quotes the invalid part, which may be a password with an unescaped character.
        raise ValueError(f"{problem}: its host or port is invalid") from None
    if parts.scheme not in ("http", "https"):
        raise ValueError(f"{problem}: it must start with http:// or https://")
    if not has_host:
        raise ValueError(f"{problem}: it names no host")
    return url


Url = Annotated[str, AfterValidator(_check_url)]


def relative_to_config(path: Path, folder: Path) -> str:
    return str(path.relative_to(folder) if path.is_relative_to(folder) else path)


def plain(value: Any, folder: Path, with_defaults: bool = False) -> Any:
    """Settings as JSON holds them. Paths start at the config's folder, so that a project can move."""
    if isinstance(value, BaseModel):
        fields = ((field, name, getattr(value, name)) for name, field in type(value).model_fields.items())
        value = {field.alias or name: v for field, name, v in fields if with_defaults or v != field.default}
    if isinstance(value, dict):
        return {key: plain(inner, folder, with_defaults) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [plain(inner, folder, with_defaults) for inner in value]
    if isinstance(value, Path):
        return relative_to_config(value, folder)
    return str(value) if isinstance(value, datetime.date) else value


def paths_in(value: Any) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, BaseModel | dict | list | tuple):
        for inner in value if isinstance(value, list | tuple) else dict(value).values():
            yield from paths_in(inner)
