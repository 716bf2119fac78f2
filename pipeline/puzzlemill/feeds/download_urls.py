"""Passing the URLs of word lists to jobs through the environment, since commands are printed and logged."""

import json
import os
from collections.abc import Iterator
from typing import Any

from puzzlemill.contract.redaction import redact_url

_VARIABLE = "PUZZLEMILL_DOWNLOAD_URLS"


def _is_download(value: Any) -> bool:
    return isinstance(value, dict) and bool(value.get("url") and value.get("sha256"))


def redact_download_urls(settings: Any) -> Any:
    """A copy of JSON-like `settings` in which each download's URL is redacted."""
    if _is_download(settings):
        return settings | {"url": redact_url(settings["url"])}
    if isinstance(settings, dict):
        return {key: redact_download_urls(value) for key, value in settings.items()}
    return list(map(redact_download_urls, settings)) if isinstance(settings, list) else settings


def _find_downloads(settings: Any) -> Iterator[dict[str, Any]]:
    if _is_download(settings):
        yield settings
    elif isinstance(settings, dict | list):
        for value in settings.values() if isinstance(settings, dict) else settings:
            yield from _find_downloads(value)


def build_url_environment(settings: Any) -> dict[str, str]:
    """The variable from which `restore_url` recovers what `redact_download_urls` removes."""
    urls = {f"{each['sha256']} {redact_url(each['url'])}": each["url"] for each in _find_downloads(settings)}
    return {_VARIABLE: json.dumps(urls)}


def restore_url(url: str, sha256: str) -> str:
    """`url` itself, unless it is a redacted URL that the environment has in full."""
    return str(json.loads(os.environ.get(_VARIABLE, "{}")).get(f"{sha256} {url}", url))
