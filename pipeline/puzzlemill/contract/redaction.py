"""Removing the credentials of URLs from text. `InputError` and `emit_diagnostic` apply it to all messages."""

import re
lazy from urllib.parse import quote, unquote

_MASK = "***"
# A URL that was mistaken for a path has one slash after its scheme. Trailing punctuation is the sentence's.
_URL = r"(?i)\b(?:https?|socks\w*|ftp):/\S*[^\s:;,.'\")]"
# The second form of user information is a password with an unescaped slash, which is no port number.
_URL_PARTS = r"(?s)(\w+:/+)?(?:([^/]*|[^/:\[]*:(?!\d+/).*)@)?([^?#]*)(.*)"
_PARAMETER = r"(?<=[?&#])([^=&#]*=)?([^&#]+)"
_DATE = r"\{date[^{}]*\}|\d{4}-\d\d-\d\d"
_MIN_SECRET_LENGTH = 4
_MIN_KEY_LENGTH = 8


def _split_url(url: str) -> tuple[str, str, str, str]:
    """The scheme, user information, host with path, and query with fragment. `url` may be malformed."""
    parts = re.fullmatch(_URL_PARTS, url)
    assert parts
    return parts[1] or "", parts[2] or "", parts[3], parts[4]


def redact_url(url: str) -> str:
    """Mask the user information, and each query or fragment value that is not a date."""
    scheme, user_info, location, query = _split_url(url)
    query = re.sub(_PARAMETER, lambda m: m[0] if re.fullmatch(_DATE, m[2]) else (m[1] or "") + _MASK, query)
    return scheme + f"{_MASK}@" * bool(user_info) + location + query


def redact_urls(text: str) -> str:
    return re.sub(_URL, lambda match: redact_url(match[0]), text) if ":/" in text else text


def redact_echoes(text: str, url: str) -> str:
    """Mask the credentials of `url` in text from a server or an HTTP library, which may quote them alone."""
    _, user_info, _, query = _split_url(url)
    values = [*user_info.split(":", 1), *(value for _, value in re.findall(_PARAMETER, query))]
    secrets = {form for value in values if not re.fullmatch(_DATE, value) for form in (value, unquote(value))}
    # URL, JSON and HTML escaping each change a secret's punctuation, and leave its alphanumeric runs.
    secrets |= {run for secret in secrets for run in re.findall(r"[A-Za-z\d]+", secret)}
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _MIN_SECRET_LENGTH:
            text = re.sub(re.escape(secret), _MASK, text, flags=re.IGNORECASE)
    return redact_urls(text)


def redact_body(body: bytes, url: str) -> bytes:
    """Mask each long `name=value` of `url`'s query that `body` repeats, as a reply's link to itself does.

    The name is required, because a value alone may be data. The length is preserved for binary formats."""
    for name, value in re.findall(_PARAMETER, _split_url(url)[3]):
        if name and len(value) >= _MIN_KEY_LENGTH and not re.fullmatch(_DATE, value):
            for form in {value, unquote(value), quote(unquote(value), safe=""), value.replace("/", r"\/")}:
                body = body.replace(f"{name}{form}".encode(), name.encode() + b"*" * len(form.encode()))
    return body
