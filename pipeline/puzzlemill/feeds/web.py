"""All HTTP. Nothing here runs unless a config names a URL."""

import gzip
import hashlib
import io
import threading
import zlib
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from time import monotonic, sleep

lazy import requests
lazy import urllib3

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.contract.redaction import redact_echoes, redact_url
from puzzlemill.disk.atomic import save
from puzzlemill.disk.hashes import hash_file
from puzzlemill.disk.locations import user_cache
from puzzlemill.disk.paths import is_file
from puzzlemill.feeds.download_urls import restore_url

# All in seconds.
PAUSES = (1.0, 2.0, 4.0)
LONGEST_PAUSE = 30
LONGEST_SILENCE = 30
DEADLINE = 60
# Each so many bytes that have come put the deadline off by a second.
_SLOWEST_RATE = 20_000
# Other statuses below 400, such as 206 or 304, have no complete body. 203 is a proxy's 200.
_SUCCESS_STATUSES = (200, 203)
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)


class WebError(OSError):
    """No whole, successful reply came. `status` is the server's, if it refused."""

    def __init__(self, url: str, problem: str, status: int | None = None) -> None:
        super().__init__(f"cannot download {redact_url(url)}: {redact_echoes(problem, url)}")
        self.status = status


def wait(seconds: float) -> None:
    if seconds:
        sleep(seconds)


@cache
def _session() -> requests.Session:
    """Requests to one server share a connection."""
    session = requests.Session()
    session.headers["User-Agent"] = f"puzzlemill/{version('puzzlemill')}"
    session.headers["Accept-Encoding"] = "gzip"
    return session


def _decompress_body(body: bytes, url: str) -> bytes:
    """urllib3 would accept a truncated stream; `gzip` checks its length and checksum."""
    with gzip.GzipFile(fileobj=io.BytesIO(body)) as stream:
        content = stream.read(limits.FILE_BYTES.most + 1)
    limits.FILE_BYTES.check(len(content), redact_url(url))
    return content


def _get_once(url: str) -> bytes:
    """requests can limit only a silence, so a thread reads, and is left behind at the deadline."""
    body, session = bytearray(), _session()
    done: Future[requests.Response] = Future()

    def read() -> None:
        try:
            with session.get(url, timeout=LONGEST_SILENCE, stream=True) as reply:
                for chunk in reply.raw.stream(2**16, decode_content=False):
                    body.extend(chunk)
                    limits.FILE_BYTES.check(len(body), redact_url(url))
                    if done.cancelled():
                        return
            done.set_result(reply)
        except Exception as error:
            with suppress(InvalidStateError):
                done.set_exception(error)

    start, reader = monotonic(), threading.Thread(target=read, daemon=True)
    reader.start()
    while reader.is_alive() and (left := start + DEADLINE + len(body) / _SLOWEST_RATE - monotonic()) > 0:
        reader.join(left)
    if done.cancel():
        raise WebError(url, f"the reply was not complete after {monotonic() - start:.0f} seconds")
    reply = done.result()
    if reply.status_code not in _SUCCESS_STATUSES:
        raise requests.HTTPError(response=reply)
    is_compressed = reply.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip")
    return _decompress_body(bytes(body), url) if is_compressed else bytes(body)


def _pause_asked_for(reply: requests.Response) -> float:
    with suppress(urllib3.exceptions.InvalidHeader):
        return urllib3.Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
    return 0


def get(url: str) -> bytes:
    """The reply's body. A busy server, a lost connection and a reply cut short are each tried again.

    urllib3's own retries would not cover the last, as they end with the headers."""
    pauses = list(PAUSES)
    while True:
        asked = 0.0
        try:
            return _get_once(url)
        except requests.HTTPError as error:
            reply = error.response
            assert reply is not None
            failure = WebError(url, f"the server said {reply.status_code} {reply.reason}", reply.status_code)
            asked = _pause_asked_for(reply)
            may_pass = reply.status_code in _PASSING_STATUSES and asked <= LONGEST_PAUSE
        except InputError:
            raise
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            failure, may_pass = WebError(url, f"the gzip stream is truncated or corrupt: {error}"), True
        except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError) as error:
            # A `ValueError` is a bad certificate, or a bad address of a proxy or in a redirect.
            cause = _root_cause(error)
            failure = WebError(url, str(cause))
            may_pass = not any(isinstance(e, ValueError | requests.TooManyRedirects) for e in (error, cause))
        if not (may_pass and pauses):
            raise failure from None
        wait(max(pauses.pop(0), asked))


def _root_cause(error: BaseException) -> BaseException:
    while (cause := error.__cause__ or error.__context__) is not None:
        error = cause
    return error


def download(url: str, sha256: str) -> Path:
    """A file in the user's cache, fetched unless it is there with this hash."""
    digest = sha256.lower()
    path = user_cache() / "downloads" / digest
    if not is_file(path) or hash_file(path) != digest:
        content = get(restore_url(url, sha256))
        if (found := hashlib.sha256(content).hexdigest()) != digest:
            raise InputError(f"{redact_url(url)} does not have the sha256 {digest}, but {found}")
        save(path, content)
    return path
