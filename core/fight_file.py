"""One fight in one SQLite file: append-only steps, a head, and the tip that redo follows."""

import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from escarmouche.core import step_format
from escarmouche.core.engine import Done
from escarmouche.core.files import file_refusal, staged
from escarmouche.core.history import Step
from escarmouche.core.messages import Message, Refusal, say
from escarmouche.core.state import AnyFight

SUFFIX = ".escarmouche"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"ESCM")

_SQLITE_MAGIC = b"SQLite format 3\0"
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    parent INTEGER REFERENCES steps,
    time TEXT NOT NULL,
    command TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE TABLE fight (
    ruleset TEXT NOT NULL,
    head INTEGER REFERENCES steps,
    tip INTEGER REFERENCES steps,
    title TEXT NOT NULL DEFAULT '',
    round INTEGER NOT NULL DEFAULT 0,
    ended INTEGER NOT NULL DEFAULT 0
);
"""


class SaveFailed(Refusal):
    """A step that could not be written. The fight stays as it was last saved."""


class ChangedElsewhere(SaveFailed):
    """Another window or program has moved this fight on since it was read."""


@dataclass(frozen=True)
class Cover:
    """What a list of fights shows, kept in the file so that no step need be read for it."""

    ruleset: str
    title: str
    round: int
    ended: bool


def is_fight_file(path: Path) -> bool:
    try:
        return _is_ours(_header(path))
    except OSError:
        return False


class FightFile:
    """The default rollback journal is kept: unlike a WAL, it leaves one file that can be copied."""

    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.path = path
        self.head: int | None = None
        self.tip: int | None = None
        self._connection = connection

    @classmethod
    def in_memory(cls, ruleset: str, first: Done) -> Self:
        connection = sqlite3.connect(":memory:", isolation_level=None)
        connection.executescript(_SCHEMA)
        connection.execute("INSERT INTO fight (ruleset) VALUES (?)", (ruleset,))
        file = cls(connection, None)
        file.append([first])
        return file

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            header = _header(path)
        except OSError as error:
            raise file_refusal(path, error) from None
        if not _is_ours(header):
            raise Refusal(say("file.foreign" if header else "file.empty"), places=(str(path),))
        if int.from_bytes(header[60:64]) > FORMAT_VERSION:
            raise Refusal(say("file.newer"), places=(str(path),))
        path = path.resolve()
        with reading(path):
            uri = f"{path.as_uri()}?mode=rw"
            connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=2)
        return cls(connection, path)

    def close(self) -> None:
        self._connection.close()

    def cover(self) -> Cover:
        with reading(self.path):
            query = "SELECT ruleset, title, round, ended FROM fight"
            ruleset, title, number, ended = self._connection.execute(query).fetchone()
            return Cover(str(ruleset), str(title), int(number), bool(ended))

    def read_steps(self) -> dict[int, Step]:
        """Every step of every branch. It also sets `head` and `tip`."""
        with reading(self.path), self._connection as connection:
            connection.execute("BEGIN")
            self.head, self.tip = connection.execute("SELECT head, tip FROM fight").fetchone()
            steps = {}
            for number, parent, text in connection.execute("SELECT id, parent, body FROM steps"):
                body = step_format.read_body(text)
                steps[number] = Step(number, parent, body.label, body.events)
            return steps

    def append(self, actions: Sequence[Done]) -> list[Step]:
        """Save these after the head, all or none."""
        steps: list[Step] = []
        time = datetime.now(UTC).isoformat(timespec="seconds")
        parent = self.head
        with self._writing() as connection:
            for done in actions:
                row = parent, time, step_format.write_command(done), step_format.write_body(done)
                insert = "INSERT INTO steps (parent, time, command, body) VALUES (?, ?, ?, ?)"
                number = connection.execute(insert, row).lastrowid or 0
                steps.append(Step(number, parent, done.label, done.events))
                parent = number
            self._point(parent, parent, actions[-1].fight)
        self.head = self.tip = parent
        return steps

    def move_head(self, head: int, fight: AnyFight) -> None:
        with self._writing():
            self._point(head, self.tip, fight)
        self.head = head

    def copy_to(self, path: Path) -> None:
        """Write the whole history to a new file. An existing file is never replaced."""
        if os.path.lexists(path):
            raise Refusal(say("file.exists"), places=(str(path),))
        try:
            with staged(path) as temporary, closing(sqlite3.connect(temporary)) as copy:
                self._connection.backup(copy)
        except sqlite3.Error as error:
            raise Refusal(sqlite_cause(error), places=(str(path),)) from None

    def _point(self, head: int | None, tip: int | None, fight: AnyFight) -> None:
        self._connection.execute(
            "UPDATE fight SET head = ?, tip = ?, title = ?, round = ?, ended = ?",
            (head, tip, fight.about.title, fight.turn.round, fight.turn.ended),
        )

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        places = (str(self.path),)
        try:
            with self._connection as connection:
                connection.execute("BEGIN IMMEDIATE")
                stored = connection.execute("SELECT head, tip FROM fight").fetchone()
                if stored != (self.head, self.tip):
                    raise ChangedElsewhere(say("file.changed_elsewhere"), places=places)
                yield connection
        except sqlite3.Error as error:
            raise SaveFailed(sqlite_cause(error), places=places) from None


@contextmanager
def reading(path: Path | None) -> Iterator[None]:
    """Turns whatever goes wrong with a file's content into a refusal that names the file."""
    try:
        yield
    except sqlite3.Error as error:
        raise Refusal(sqlite_cause(error), places=(str(path),)) from None
    except Refusal:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refusal(say("file.damaged"), places=(str(path),)) from None


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def _is_ours(header: bytes) -> bool:
    return header.startswith(_SQLITE_MAGIC) and int.from_bytes(header[68:72]) == APPLICATION_ID


def sqlite_cause(error: sqlite3.Error) -> Message:
    name = getattr(error, "sqlite_errorname", "")
    for pattern, key in (
        ("READONLY_DBMOVED", "file.moved"),
        ("READONLY|PERM|CANTOPEN", "file.denied"),
        ("FULL", "file.disk_full"),
        ("BUSY|LOCKED", "file.busy"),
        ("IOERR", "file.unreachable"),
    ):
        if re.match(f"SQLITE_({pattern})", name):
            return say(key)
    return say("file.damaged")
