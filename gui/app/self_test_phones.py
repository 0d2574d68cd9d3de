"""The self-test's phone, which joins a fight on the loopback address."""

import json
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPResponse
from random import Random

import segno

from escarmouche.core.history.tree import History
from escarmouche.core.phones.addresses import LOOPBACK, local_addresses
from escarmouche.core.phones.messages import Reply, Visitor
from escarmouche.core.phones.room import Room
from escarmouche.core.phones.seat import Moment
from escarmouche.core.phones.seats import Seats
from escarmouche.core.phones.server import Server

_PATIENCE = 20


def phone_checks(history: History) -> Iterator[tuple[str, object]]:
    room = Room(Seats(), Random(1))
    room.show(Moment(history))
    name = json.loads(room.page(Visitor("", "en")))["characters"][0]["name"]

    # These run in the server's thread, while this one waits for the response.
    def on_visitors(visitors: frozenset[Visitor]) -> None:
        server.publish({visitor: room.page(visitor) for visitor in visitors})

    def on_request(visitor: Visitor, body: str, future: Future[Reply]) -> None:
        future.set_result(room.handle(visitor, body)[0])

    secret = room.seats.now.secret
    server = Server(secret, on_visitors, on_request)
    with ExitStack() as stack:
        port = server.start(LOOPBACK, 0)
        stack.callback(server.stop)
        origin = f"http://{LOOPBACK}:{port}"

        def ask(path: str, body: str | None = None, cookie: str = "") -> HTTPResponse:
            link = stack.enter_context(closing(HTTPConnection(LOOPBACK, port, timeout=_PATIENCE)))
            headers = {"Origin": origin, "Cookie": cookie}
            link.request("POST" if body else "GET", f"/{secret}/{path}", body, headers)
            return stack.enter_context(link.getresponse())

        yield "phone: page", b"<script" in ask("").read()
        yield "phone: style", ask("page.css").status == HTTPStatus.OK
        seated = ask("do", json.dumps({"do": "sit", "name": name}))
        yield "phone: seat", (cookie := seated.getheader("Set-Cookie", "").partition(";")[0])
        page = json.loads(ask("events", cookie=cookie).readline().removeprefix(b"data:"))
        yield "phone: event", page["seated"] and name in [row["name"] for row in page["order"]]
    yield "phone: QR code", segno.make_qr(f"{origin}/{secret}/").version
    # "localhost" stands in when the system's adapters cannot be read.
    yield "phone: addresses", any(each.adapter != "localhost" for each in local_addresses())
