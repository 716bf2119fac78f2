"""Dates as people write them. The order of their numbers is never guessed."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Literal

from puzzlemill.contract.errors import InputError

# Of dates such as 01/02/24, which do not show it themselves.
type DateOrder = Literal["dmy", "mdy", "ymd"]
DATE_NAMES = ("printdate", "date", "puzzledate", "day", "datum", "fecha")

_MONTH = r"(?:jan|febr?|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?:uary|ch|il|e|y|ust|ember|ober)?\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_TIME = r"(?:[T ]\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[ap]m\b)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?)?"
_WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day,?|,) "
DATE = re.compile(
    rf"(?:{_WEEKDAY})?(?<!\d)(?:"
    r"(?P<year_first>\d{4}[-/._]\d{1,2}[-/._]\d{1,2})|(?P<packed>(?:19|20)\d{6})|[12]\d{7}0{5}"
    r"|(?P<ambiguous>\d{1,2}[-/.]\d{1,2}[-/.](?:\d{4}|\d\d))"
    rf"|(?P<named>\b{_MONTH} {_DAY},? \d{{4}}|{_DAY}[- ]{_MONTH},?[- ](?:\d{{4}}|\d\d))"
    rf")(?!\d){_TIME}",
    re.IGNORECASE,
)
YEARLESS_DATE = re.compile(rf"{_MONTH} {_DAY}(?![\w/])", re.IGNORECASE)
# A spreadsheet's count of days, for the years 2009 to 2064, or pandas' milliseconds since 1970.
# They are dates only where one is expected, except for the round milliseconds of a midnight.
SERIAL_DATE = re.compile(r"([45]\d{4})(?:[.,]\d+)?|([12]\d{12})")
_AMBIGUOUS_DATE = re.compile(r"(?<![\d/.-])(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d\d)(?!\d)")
_DAY_MONTH_YEAR = re.compile(rf"\b\d\d-{_MONTH}-\d\d\b", re.IGNORECASE)
# Neither game is older than 2018, which tells most years of two digits from days.
_FIRST_YEAR = 18


def _has_consecutive_days(texts: Iterable[str], order: DateOrder) -> bool:
    days = set()
    for text in texts:
        with suppress(ValueError):
            days.add(parse_date(text, order))
    return any(day + timedelta(1) in days for day in days)


def _is_year_first(dates: list[re.Match[str]], day_first: bool | None, name: object) -> bool:
    if not dates or not all(int(d[1]) >= _FIRST_YEAR and int(d[2]) <= 12 and int(d[3]) <= 31 for d in dates):
        return False
    ambiguous = [d[0] for d in dates if d[1] != d[3]]
    if day_first is False or not ambiguous or any(int(d[3]) < _FIRST_YEAR for d in dates):
        return True
    # The games are daily, so days in a row show the reading. In the other they are a year apart.
    by_year, by_day = (_has_consecutive_days((d[0] for d in dates), order) for order in ("ymd", "dmy"))
    if by_year == by_day:
        raise InputError(f"{name}: {ambiguous[0]} may be day or year first; set day_first to true or false")
    return by_year


def find_date_order(texts: Sequence[str], day_first: bool | None, name: object) -> DateOrder:
    """As stated, or as the dates in these texts show."""
    if day_first:
        return "dmy"
    dates = [match for text in texts for match in _AMBIGUOUS_DATE.finditer(text)]
    # 26-Dec-27 is how spreadsheets put the day first, so only days in a row cast doubt on that.
    named = [found for text in texts for found in _DAY_MONTH_YEAR.findall(text)]
    reversed_dates = ("-".join(text.split("-")[::-1]) for text in named)
    if _has_consecutive_days(reversed_dates, "dmy") and not _has_consecutive_days(named, "dmy"):
        raise InputError(f"{name}: {named[0]} seems to have its year first; write the year in full")
    if _is_year_first(dates, day_first, name):
        return "ymd"
    if day_first is not None:
        return "mdy"
    day_first_evidence = {int(d[1]) > 12 for d in dates if (int(d[1]) > 12) != (int(d[2]) > 12)}
    ambiguous = [d[0] for d in dates if 12 >= int(d[1]) != int(d[2]) <= 12]
    if ambiguous and len(day_first_evidence) != 1:
        raise InputError(f"{name}: {ambiguous[0]} may be day or month first; set day_first to true or false")
    return "dmy" if day_first_evidence == {True} else "mdy"


def _is_eastern_midnight(text: str) -> bool:
    """JavaScript and pandas write a day in Berlin as 23:00 UTC of the day before, which would spoil it."""
    if (serial := SERIAL_DATE.fullmatch(text)) and serial[2]:
        return int(text) % 1_800_000 == 0 and int(text) % 86_400_000 >= 13 * 3_600_000
    return bool(re.search(r"[T ](?:1[3-9]|2\d):[03]0:00(?:\.0+)?Z$", text))


def strip_time(text: str) -> str:
    return re.sub(r"[T ]\d+:.*", "", text)


def _split_date(match: re.Match[str], order: DateOrder) -> tuple[str, str]:
    """A date's parts between spaces, and the format that reads them."""
    if match["packed"]:
        return match["packed"], "%Y%m%d"
    numbers = re.findall(r"\d+", match[match.lastgroup or 0])
    if match["year_first"]:
        return " ".join(numbers), "%Y %m %d"
    year = "%Y" if len(numbers[-1]) == 4 else "%y"
    if (match["named"] or order != "ymd") and int(numbers[0]) >= _FIRST_YEAR > int(numbers[-1]):
        raise ValueError(f"{match[0]!r} seems to have its year first; write the year in full")
    if match["named"]:
        month = re.findall(_MONTH, match["named"], re.IGNORECASE)[0][:3]
        return " ".join([month, *numbers]), f"%b %d {year}"
    return " ".join(numbers), {"dmy": f"%d %m {year}", "mdy": f"%m %d {year}", "ymd": "%y %m %d"}[order]


def parse_date(text: str, order: DateOrder = "mdy") -> date:
    """Raises `ValueError` with a message for the user."""
    if serial := SERIAL_DATE.fullmatch(text.strip()):
        if serial[2]:
            return date(1970, 1, 1) + timedelta(milliseconds=int(serial[2]))
        return date(1899, 12, 30) + timedelta(int(serial[1]))
    if not (match := DATE.fullmatch(text.strip())):
        raise ValueError(f"{text!r} is not a date; write it like 2024-02-04")
    parts, form = _split_date(match, order)
    try:
        return datetime.strptime(parts, form).date()
    except ValueError:
        raise ValueError(f"{text!r} is not a date in the calendar") from None


def parse_puzzle_date(text: str, order: DateOrder) -> date:
    """Unlike the moment at which a game was played, this is meant as a whole day."""
    if _is_eastern_midnight(text):
        raise ValueError(f"{text!r} is in UTC, and may be the next day's midnight; write it like 2024-02-04")
    return parse_date(text, order)


def parse_dates_in_names(names: list[str], day_first: bool | None, directory: object) -> list[date | None]:
    """Of files. Together they show the order."""
    order, dates = find_date_order(names, day_first, directory), dict[str, date]()
    for name in names:
        with suppress(ValueError):
            dates[name] = parse_date(extract_date(f"/{name}")[0] or "", order)
    return list(map(dates.get, names))


def extract_date(line: str) -> tuple[str | None, str]:
    """The date on a line, if any, and the rest of the line. A serial date must begin it."""
    match = DATE.search(line) or re.match(rf"""\s*"?(?P<serial>{SERIAL_DATE.pattern})(?![\w.])""", line)
    if not match:
        return None, line
    return match.groupdict().get("serial", match[0]), f"{line[: match.start()]} {line[match.end() :]}"
