"""Downloads, against servers on the loopback address."""

import gzip
import hashlib
import shutil
import socket
import ssl
import subprocess
import threading

import pytest
from pydantic import ValidationError

from puzzlemill.contract import limits
from puzzlemill.contract.errors import InputError
from puzzlemill.disk.hashes import imports_of
from puzzlemill.disk.locations import PACKAGE
from puzzlemill.feeds import web
from puzzlemill.words.settings import Source
from tests.servers import accepting, serving

CUT_SHORT = (200, {"Content-Length": 12}, "crane\n")
COMPRESSED = gzip.compress(b"crane\nslate\n")
GZIP_HEADERS = {"Content-Encoding": "gzip"}


@pytest.mark.parametrize(
    "first", [408, 429, 500, 502, 503, 504, CUT_SHORT, (200, GZIP_HEADERS, COMPRESSED[:-1])]
)
def test_a_passing_failure_is_tried_again(first):
    with serving({"/a": [first, "crane\nslate\n"]}) as server:
        assert web.get(f"{server.url}/a") == b"crane\nslate\n"
    assert server.pauses == [1]


@pytest.mark.parametrize(
    ("reply", "pauses", "message"),
    [
        (404, [], "404 Not Found"),
        (503, [1, 2, 4], "503 Service Unavailable"),
        ((429, {"Retry-After": 3}, ""), [3, 3, 4], "429"),
        ((429, {"Retry-After": "soon"}, ""), [1, 2, 4], "429"),
        ((429, {"Retry-After": 3600}, ""), [], "429"),
        ((302, {"Location": "/a"}, ""), [], "redirects"),
        (CUT_SHORT, [1, 2, 4], "6 more expected"),
        ((200, GZIP_HEADERS, COMPRESSED[:-12]), [1, 2, 4], "truncated or corrupt"),
        ((200, GZIP_HEADERS, COMPRESSED[:-8] + bytes(8)), [1, 2, 4], "truncated or corrupt"),
        ((302, {}, "crane\n"), [], "302 Found"),
        ((206, {}, "crane\n"), [], "206 Partial"),
        (304, [], "304 Not Modified"),
        (204, [], "204 No Content"),
    ],
)
def test_a_lasting_failure_is_named(reply, pauses, message):
    with serving({"/a": reply}) as server, pytest.raises(OSError, match=f"cannot download .*{message}"):
        web.get(f"{server.url}/a")
    assert server.pauses == pauses


def test_a_compressed_reply_is_decompressed_within_the_size_limit(monkeypatch):
    replies = {
        "/a": (200, GZIP_HEADERS, COMPRESSED),
        "/large": (200, GZIP_HEADERS, gzip.compress(bytes(999))),
    }
    monkeypatch.setattr(limits, "FILE_BYTES", limits.Limit("bytes", 99))
    with serving(replies) as server:
        assert web.get(f"{server.url}/a") == b"crane\nslate\n"
        with pytest.raises(InputError, match="over the limit"):
            web.get(f"{server.url}/large")


def test_a_silent_server_is_given_up_on(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(web, "LONGEST_SILENCE", 0.05)
    monkeypatch.setattr(web, "PAUSES", ())
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(OSError, match="timed out"):
        web.get(f"http://127.0.0.1:{silent.getsockname()[1]}/")


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(web, "sleep", (slept := []).append)
    return slept


@pytest.mark.parametrize("start", [b"X-Slow: ", b"Content-Length: 9999\r\n\r\n"])
def test_a_server_that_trickles_meets_the_deadline(monkeypatch, pauses, start):
    def trickle(connection):
        connection.sendall(b"HTTP/1.1 200 OK\r\n" + start)
        while not is_over.wait(0.01):
            connection.sendall(b"a")

    monkeypatch.setattr(web, "DEADLINE", 0.2)
    is_over = threading.Event()
    with accepting(trickle) as port, pytest.raises(OSError, match="was not complete after"):
        try:
            web.get(f"http://127.0.0.1:{port}/")
        finally:
            is_over.set()
    assert pauses == []


def test_a_connection_lost_in_the_handshake_is_tried_again(pauses):
    with accepting(lambda connection: connection.recv(9999)) as port, pytest.raises(OSError, match="EOF"):
        web.get(f"https://127.0.0.1:{port}/")
    assert pauses == [1, 2, 4]


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_a_bad_certificate_is_final(tmp_path, pauses):
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with (
        accepting(lambda connection: context.wrap_socket(connection, server_side=True)) as port,
        pytest.raises(OSError, match="certificate verify failed"),
    ):
        web.get(f"https://127.0.0.1:{port}/")
    assert pauses == []


def test_a_socks_proxy_is_used(monkeypatch):
    def proxy(connection):
        for answer in (b"\5\0", b"\5\0\0\1" + bytes(6), b"HTTP/1.0 200 OK\r\n\r\nby proxy"):
            connection.recv(9999)
            connection.sendall(answer)

    with serving({"/a": "direct"}) as server, accepting(proxy) as port, monkeypatch.context() as patch:
        patch.setenv("no_proxy", "")
        patch.setenv("http_proxy", f"socks5://127.0.0.1:{port}")
        assert web.get(f"{server.url}/a") == b"by proxy"


def test_only_steps_that_download_depend_on_the_http_code():
    steps = [path.stem for path in (PACKAGE / "steps").glob("*.py")]
    using = {step for step in steps if web.__name__ in imports_of(f"puzzlemill.steps.{step}")}
    assert using == {"build_dictionary", "learn_words"}


def test_a_reply_keeps_to_the_size_limit(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.Limit("bytes", 5))
    with serving({"/a": "crane\n"}) as server, pytest.raises(InputError, match="over the limit of 5 bytes"):
        web.get(f"{server.url}/a")


@pytest.mark.parametrize("url", ["http://", "https:///a", "http://[::1/a", "http://a b/", "http://a:b/", "a"])
def test_a_malformed_url_is_called_one(url):
    with pytest.raises(ValidationError, match="is not a URL"):
        Source(url=url, sha256="0" * 64)


def test_a_damaged_download_is_fetched_again(tmp_path, monkeypatch):
    monkeypatch.setenv("PUZZLEMILL_CACHE", str(tmp_path))
    digest = hashlib.sha256(b"crane").hexdigest()
    with serving({"/a": "crane"}) as server:
        web.download(f"{server.url}/a", digest).write_text("cra")
        for _ in range(2):
            assert web.download(f"{server.url}/a", digest.upper()).read_text() == "crane"
    assert len(server.asked) == 2
