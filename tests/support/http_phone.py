"""A phone as the server sees it: plain HTTP, with no browser and no Qt."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from threading import Thread
from urllib.parse import urlsplit


class HttpPhone:
    """`wait_until(condition)` must keep the window running, if it is in the same process."""

    def __init__(self, url, wait_until, language="en"):
        self.url, self._wait_until = urlsplit(url), wait_until
        assert self.url.hostname == "127.0.0.1"
        self._headers = {"Accept-Language": language, "Origin": f"http://{self.url.netloc}"}
        #: Each page received, after the time at which it came.
        self.received = []
        self._stream = None

    @property
    def page(self):
        return json.loads(self.received[-1][1])

    def sees(self, condition):
        """Wait for a page of which this is true, and return what it gave."""
        self._wait_until(lambda: bool(self.received and condition(self.page)))
        return condition(self.page)

    def wake(self):
        self.sleep()
        self.received = []
        connection = HTTPConnection(self.url.netloc, timeout=60)
        connection.request("GET", f"{self.url.path}events", headers=self._headers)
        self._stream = connection.sock
        self._reader = Thread(target=self._read, args=(connection,), daemon=True)
        self._reader.start()
        self.sees(bool)
        return self

    def sleep(self):
        if self._stream:
            with suppress(OSError):
                self._stream.shutdown(socket.SHUT_RDWR)
            self._reader.join()
        self._stream = None

    def send(self, do, **fields):
        """Send a request, and return the message that refuses it, or "" if it is accepted."""
        with ThreadPoolExecutor(1) as worker:
            reply = worker.submit(self._post, json.dumps({"do": do, **fields}))
            self._wait_until(reply.done)
        status, body = reply.result()
        return "" if status == 200 else json.loads(body or "{}").get("message", str(status))

    def sit(self, name):
        assert self.send("sit", name=name) == ""
        return self.wake()

    def question(self, having="id"):
        return self.sees(lambda page: [q for q in page["questions"] if having in q])[0]

    def choose(self, option):
        return self.send("answer", id=self.question("options")["id"], option=option)

    def roll(self, *faces):
        """Give these faces, or with none, let the app roll."""
        return self.send("answer", id=self.question("dice")["id"], faces=faces or None)

    def act(self, offer, /, **values):
        ticket = self.sees(lambda page: page["actions"])["id"]
        refusal = self.send("act", id=ticket, name=offer, values=values)
        if not refusal:
            self.sees(lambda page: (page["actions"] or {}).get("id") != ticket)
        return refusal

    def handle_of(self, name):
        return next(row["handle"] for row in self.page["order"] if row["name"] == name)

    def _post(self, body):
        with closing(HTTPConnection(self.url.netloc, timeout=20)) as connection:
            connection.request("POST", f"{self.url.path}do", body, self._headers)
            response = connection.getresponse()
            if seat := SimpleCookie(response.getheader("Set-Cookie", "")).get("seat"):
                self._headers["Cookie"] = f"seat={seat.value}"
            return response.status, response.read()

    def _read(self, connection):
        with closing(connection), suppress(OSError, HTTPException):
            for line in connection.getresponse():
                if line.startswith(b"data: ") and line.strip() != b"data: {}":
                    self.received.append((time.perf_counter(), line[6:]))
