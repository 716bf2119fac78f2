"""The keys of a feed, for `past_answers` and `puzzles`."""

import datetime
import re
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, ValidationInfo, model_validator

from puzzlemill.contract.settings import CalendarDay, ConfigPath, Settings, Url
from puzzlemill.disk.hashes import hash_value

_DATE_FIELD = re.compile(r"\{date(?::([^{}]+))?\}")


def _check_fields(url: str) -> str:
    # Other text in braces may be part of a key, and is not quoted.
    if stray := re.search(r"\{[A-Za-z_]{1,12}\}|[{}]", _DATE_FIELD.sub("", url)):
        raise ValueError(f"{stray[0]} is no field of a URL; write {{date}}, or one like {{date:%Y%m%d}}")
    return url


class Feed(Settings):
    url: Annotated[Url, AfterValidator(_check_fields)] | None = None
    """A [feed](feeds.md): fetched on each run or, if it holds `{date}`, once for each day."""
    since: CalendarDay | None = None
    """The first day to fetch; by default, as far back as the feed goes."""
    pause: float = Field(0.2, ge=0, le=3600)
    """Seconds between two days' requests."""
    keep_in: ConfigPath | None = None
    """The folder of its replies; by default one in `feeds/`, beside the config."""

    @model_validator(mode="after")
    def _has_a_folder(self, info: ValidationInfo) -> Self:
        if self.url is None and self.keep_in:
            raise ValueError("keep_in needs a url")
        if self.since and not self.is_daily:
            raise ValueError("since needs a url with {date}")
        if self.url and self.keep_in is None:
            name = re.sub(r"[^\w.-]", "_", f"{urlsplit(self.url).hostname}-{hash_value(self.url)[:8]}")
            object.__setattr__(self, "keep_in", (info.context or {}).get("folder", Path()) / "feeds" / name)
        return self

    @property
    def is_daily(self) -> bool:
        return bool(_DATE_FIELD.search(self.url or ""))

    def url_of(self, day: datetime.date) -> str:
        return _DATE_FIELD.sub(lambda field: format(day, field[1] or ""), self.url or "")
