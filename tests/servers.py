"""A web server on the loopback address, which says what a test tells it to."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import ThreadingTCPServer
from unittest import mock

from puzzlemill.feeds import web


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.clients.add(self.client_address)
        self.server.asked.append(self.path)
        reply = self.server.replies.get(self.path, 404)
        if isinstance(reply, list):
            reply = reply.pop(0)
        if not isinstance(reply, tuple):
            reply = (reply, {}, "") if isinstance(reply, int) else (200, {}, reply)
        status, headers, body = reply
        body = body if isinstance(body, bytes) else body.encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
        self.close_connection = "Content-Length" in headers

    def log_message(self, *_):
        pass


@contextmanager
def serving(replies):
    """`replies` maps a path to a body, a status, (status, headers, body), or a list of these to give in turn.

    The client's pauses are recorded in `pauses`, not slept."""
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
        mock.patch.dict("os.environ", no_proxy="127.0.0.1"),
        mock.patch.object(web, "sleep") as sleep,
    ):
        server.replies, server.asked, server.pauses = replies, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        sleep.side_effect, server.clients = server.pauses.append, set()
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
            web._session().close()


@contextmanager
def accepting(talk):
    """Gives the port of a server that calls `talk` with each connection's socket."""

    def handle(connection, *_):
        with suppress(OSError):
            talk(connection)

    with ThreadingTCPServer(("127.0.0.1", 0), handle) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
