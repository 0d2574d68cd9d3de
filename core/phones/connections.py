"""The server's open connections: how many there may be, and for how long."""

import asyncio
import logging
import socket
from collections import Counter
from contextlib import suppress
from http import HTTPStatus
from typing import cast

from aiohttp import web

from escarmouche.core.phones.guards import Limits, refuse
from escarmouche.core.storage.error_log import log_error

#: The system would otherwise queue megabytes of old pages for a phone that has stalled.
_SEND_BUFFER_BYTES = 64 * 1024
#: aiohttp reports each malformed request or cookie, and Python would print that on the console.
_LOG = logging.getLogger("aiohttp")
_LOG.addHandler(logging.NullHandler())
_LOG.propagate = False


class Connection(web.RequestHandler):
    """One connection, with a deadline after which it is cut."""

    def __init__(self, server: web.Server, others: "Connections", limits: Limits) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            access_log=None,  # type: ignore[arg-type]
            max_line_size=limits.header_bytes,
            max_field_size=limits.header_bytes,
            max_headers=limits.headers,
            read_bufsize=limits.body_bytes,
            auto_decompress=False,
        )
        self.device = ""
        #: True while it carries a stream, or a request that waits for the window.
        self.in_use = False
        self._others, self._limits = others, limits
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # aiohttp forgets its own `transport` on closing, when unsent data may still hold it open.
        self._wire = cast(asyncio.Transport, transport)
        self.device = (transport.get_extra_info("peername") or ("",))[0]
        with suppress(OSError):
            self._set_options(transport.get_extra_info("socket"))
        self.cut_in(self._limits.idle_seconds)
        self._others.admit(self)

    def connection_lost(self, exc: BaseException | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._others.forget(self)
        super().connection_lost(exc)

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """Refuse without aiohttp's explanation, which quotes the request."""
        if exc and status == HTTPStatus.INTERNAL_SERVER_ERROR and not isinstance(exc, OSError):
            log_error(exc)
        super().handle_error(request, status, exc, message)
        return refuse(status)

    def cut_in(self, seconds: float) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.cut)

    def cut(self) -> None:
        self._others.forget(self)
        self._wire.abort()

    def _set_options(self, wire: socket.socket) -> None:
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        # Linux would go on sending to a phone that has left the network for a quarter of an hour.
        if option := getattr(socket, "TCP_USER_TIMEOUT", None):
            wire.setsockopt(socket.IPPROTO_TCP, option, int(self._limits.idle_seconds * 1000))


class Connections:
    """The open connections, oldest first."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._open: list[Connection] = []

    def admit(self, new: Connection) -> None:
        """Add a connection. Past a limit, the device that has the most loses one."""
        self._open.append(new)
        device, count = Counter(each.device for each in self._open).most_common(1)[0]
        if (
            count > self._limits.connections_per_device
            or len(self._open) > self._limits.connections
        ):
            its_own = [each for each in self._open if each.device == device]
            next((each for each in its_own if not each.in_use), its_own[-1]).cut()

    def forget(self, connection: Connection) -> None:
        if connection in self._open:
            self._open.remove(connection)

    def cut_all(self) -> None:
        for each in list(self._open):
            each.cut()
