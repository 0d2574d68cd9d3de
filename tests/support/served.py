"""A phones' server on the loopback address, with a stand-in for the window and raw clients."""

import socket
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from queue import Queue

from escarmouche.core.phones.guards import Limits
from escarmouche.core.phones.messages import Reply
from escarmouche.core.phones.server import Server

SECRET = "abcdefgh23"
PATIENCE = 20
_ACCEPTED = Reply()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def rest_of(link):
    """Read all that comes until the server closes the connection."""
    data = b""
    with suppress(ConnectionError):
        while part := link.recv(65536):
            data += part
    return data


def next_message(stream):
    message = b""
    while (line := stream.readline()).strip():
        message += line
    return message.decode()


class Served(ExitStack):
    """The window gives `reply` to each request, or with None leaves it to the test."""

    def __init__(self, reply=_ACCEPTED, **limits):
        super().__init__()
        self.reply, self.visitors, self.requests = reply, frozenset(), Queue()
        self.server = Server(SECRET, self._on_visitors, self._on_request, Limits(**limits))
        self.port = self.server.start("127.0.0.1", 0)
        self.callback(self.server.stop)
        self.host = f"127.0.0.1:{self.port}"

    def _on_visitors(self, visitors):
        self.visitors = visitors

    def _on_request(self, visitor, body, future):
        self.requests.put((visitor, body, future))
        if self.reply:
            future.set_result(self.reply)

    def connect(self, data=b""):
        link = self.enter_context(socket.create_connection(("127.0.0.1", self.port), PATIENCE))
        link.sendall(data)
        return link

    def send(self, path="", body=None, method=None, **headers):
        """Send what the page would. A header that is None is left out."""
        path = path if path.startswith("/") else f"/{SECRET}/{path}"
        usual = {"Host": self.host}
        if body is not None:
            usual |= {"Origin": f"http://{self.host}", "Content_Length": len(body)}
        lines = [f"{method or ('GET' if body is None else 'POST')} {path} HTTP/1.1"]
        for name, value in (usual | headers).items():
            if value is not None:
                lines.append(f"{name.replace('_', '-')}: {value}")
        return self.connect("\r\n".join([*lines, "", ""]).encode() + (body or b""))

    def response(self, link):
        response = self.enter_context(HTTPResponse(link))
        response.begin()
        return response

    def ask(self, *args, **headers):
        return self.response(self.send(*args, **headers))

    def stream(self, token):
        response = self.ask("events", Cookie=f"seat={token}")
        wait_until(lambda: token in self.tokens)
        return response

    @property
    def tokens(self):
        return {visitor.token for visitor in self.visitors}
