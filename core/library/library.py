"""The GM's sheets, parties and prepared encounters, in one SQLite file of the data folder."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import field, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from escarmouche.core.common_rules.actions.roster import Recruit
from escarmouche.core.common_rules.party import carried_status
from escarmouche.core.dice.stored_notation import upgrade_stored
from escarmouche.core.fight.state import AnyCombatant, AnyFight
from escarmouche.core.fight.table_rules import BaseOptions
from escarmouche.core.records import record
from escarmouche.core.scripts.samples import fit_to_game, translated
from escarmouche.core.storage.database import connect, sqlite_cause
from escarmouche.core.storage.folders import data_folder
from escarmouche.core.table.game import Game, game_of
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.validation.disk import exists, file_refusal, set_aside
from escarmouche.core.validation.models import (
    NAME_LIMIT,
    Model,
    folded,
    is_invisible,
    new_input,
    shown,
    tidy,
    validated,
)
from escarmouche.core.words.catalogue import LANGUAGES, Catalogue, catalogue
from escarmouche.core.words.messages import Message, Refusal, say

FORMAT_VERSION = 2
APPLICATION_ID = int.from_bytes(b"ESCL")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS entries (
    ruleset TEXT, key TEXT, body TEXT NOT NULL, PRIMARY KEY (ruleset, key)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
#: The body of a row that says that the GM has deleted or changed a starter.
_DISMISSED = b"null"
# As bytes, because one text that is not UTF-8 would fail the whole query. A row's game is stored
# both in the table and in its index: either will do, so that a bad byte in one hides nothing.
_SELECT_ROWS = """
SELECT CAST(key AS BLOB), CAST(body AS BLOB) FROM entries NOT INDEXED
WHERE ruleset = :game OR rowid IN (SELECT rowid FROM entries WHERE ruleset = :game)
"""
_NAMES_TOLD = 5

Kind = Literal["party", "encounter", "sheet"]
#: The arguments of `join`, with a `count` in an encounter.
Member = dict[str, Any]


@record
class Entry:
    """A sheet is an entry with one member. `starter` numbers those that come with the app."""

    kind: Kind
    name: str
    members: tuple[Member, ...]
    tags: tuple[str, ...] = ()
    starter: int | None = field(default=None, compare=False)

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name.casefold()}"

    @cached_property
    def searched(self) -> str:
        return folded(" ".join((self.name, *self.tags, *(each["name"] for each in self.members))))

    def tagged(self, tags: tuple[str, ...]) -> "Entry":
        return replace(self, tags=tags)

    def renamed(self, name: str) -> "Entry":
        members = ({**self.members[0], "name": name},) if self.kind == "sheet" else self.members
        tags = self.tags if self.starter is None else ()
        return replace(self, name=name, members=members, tags=tags, starter=None)


class _Body(Model):
    """An entry as a row stores it."""

    kind: Kind
    name: Annotated[str, Field(min_length=1)]
    tags: tuple[str, ...]
    members: Annotated[tuple[Member, ...], Field(min_length=1)]


def member_of(who: AnyCombatant) -> Member:
    profile = who.profile.model_dump(
        exclude={"conditions", "seen", "first_name"}, exclude_defaults=True
    )
    dice = {"player": who.profile.player, "real_dice": who.profile.real_dice}
    return {**profile, **dice, "sheet": who.sheet.model_dump(mode="json")}


def group_of(
    ruleset: Ruleset, fight: AnyFight, *, players: bool, wounds: bool = False
) -> tuple[Member, ...]:
    """The players' characters of a fight, or all the others."""
    chosen = [who for who in fight.combatants.values() if who.profile.player == players]
    if not chosen:
        raise Refusal(say("library.no_party" if players else "library.no_foes"))
    members = (
        {**member_of(who), "status": carried_status(ruleset, fight, who)}
        if wounds
        else member_of(who)
        for who in chosen
    )
    passing = ("hidden", "surprised", "reserve") if players else ()
    return tuple(
        {name: value for name, value in each.items() if name not in passing} for each in members
    )


def checked(ruleset: Ruleset, values: Mapping[str, Any]) -> Member:
    """A member with its sheet's defaults written out, or a refusal that names the field."""
    with new_input(library_holds_text):
        return _valid_member(ruleset, values)


def library_holds_text(text: str) -> bool:
    """Say whether an entry of any game has exactly this text, as a name for instance."""
    query = "SELECT 1 FROM entries WHERE instr(body, ?)"
    with suppress(sqlite3.Error), closing(connect(library_path())) as connection:
        return bool(connection.execute(query, (json.dumps(text, ensure_ascii=False),)).fetchone())
    return False


def library_path() -> Path:
    return data_folder() / "library.sqlite"


def _valid_member(ruleset: Ruleset, values: Mapping[str, Any]) -> Member:
    member = validated(Recruit, values).model_dump(exclude_defaults=True)
    try:
        return {
            **member,
            "sheet": validated(ruleset.sheet, member["sheet"]).model_dump(mode="json"),
        }
    except Refusal as refusal:
        raise refusal.under("sheet") from None


def read_tags(text: str) -> tuple[str, ...]:
    tags = (tidy(tag)[:NAME_LIMIT] for tag in re.split(r"[,;]", text))
    return tuple(dict.fromkeys(tag for tag in tags if tag and not is_invisible(tag)))


def describe(
    entry: Entry, ruleset: Ruleset, words: Catalogue, options: BaseOptions | None = None
) -> str:
    """A sheet's figures, or a group's members, on one line."""
    if entry.kind != "sheet":
        counted = ((each.get("count", 1), each["name"]) for each in entry.members)
        return ", ".join(
            words("crowd.several", count=n, name=name) if n > 1 else name for n, name in counted
        )
    try:
        sheet = validated(ruleset.sheet, entry.members[0]["sheet"])
    except Refusal as refusal:
        return words.render(refusal.message)
    is_hazard = entry.members[0].get("hazard")
    figures = (say("hazard.name"),) if is_hazard else ruleset.summary(sheet, options)
    if options and ruleset.templates and not is_hazard:
        values = ((each.title, sheet.extra.get(each.name, each.default)) for each in options.fields)
        figures += tuple(say("stat", label=label, value=value) for label, value in values)
    return " · ".join(map(words.render, (*figures, *(each.name for each in sheet.abilities))))


def starters(
    ruleset: Ruleset, words: Catalogue, template: str = "", options: BaseOptions | None = None
) -> list[Entry]:
    """They follow the language, and are never written to the library unless they are edited."""
    try:
        data = translated("starters", ruleset, words, template)
    except FileNotFoundError:
        return []
    if options:
        fit_to_game([*data["sheets"], *data["later_sheets"]], ruleset, options)
    tags = (words("library.starter"),)
    sheets = {member["name"]: member for member in data["sheets"]}
    entries = [Entry("sheet", name, (member,), tags) for name, member in sheets.items()]
    for each in data["groups"]:
        members = tuple(
            {**sheets[name], "count": copies} for name, copies in each["members"].items()
        )
        entries.append(Entry(each["kind"], each["name"], members, tags))
    # A library remembers deleted starters by number, so those added since 0.1.0 come last.
    entries += [Entry("sheet", each["name"], (each,), tags) for each in data["later_sheets"]]
    return [replace(entry, starter=number) for number, entry in enumerate(entries)]


class Library:
    """One game's entries. `trouble` is what to tell the user if some could not be read."""

    def __init__(
        self, ruleset: Ruleset, words: Catalogue, options: BaseOptions | None = None
    ) -> None:
        """`options` say which game it is, where the GM names his own."""
        self.ruleset, self.words = ruleset, words
        self._game = game_of(ruleset, options)
        self.path = library_path()
        self.trouble: Message | None = None
        self._read: tuple[object, list[Entry]] | None = None
        self._undo: list[dict[str, bytes | None]] = []
        #: The unreadable rows that the user has been told of.
        self._told: set[str] = set()

    def entries(self) -> list[Entry]:
        """Parties, encounters, then sheets, each by name."""
        stamp = self._stamp()
        if self._read is None or self._read[0] != stamp:
            own = self._stored()
            entries = {
                e.key: e for e in self.starters(self.words) if f"starter:{e.starter}" not in own
            }
            entries.update({entry.key: entry for entry in own.values() if entry})
            kinds = ("party", "encounter", "sheet")
            self._read = (
                stamp,
                sorted(entries.values(), key=lambda e: (kinds.index(e.kind), e.searched)),
            )
        return self._read[1]

    def follow(self, game: Game) -> None:
        """Fit the starters to a named game whose rules may have changed."""
        if game.options != self._game.options:
            self._game, self._read = game, None

    def starters(self, words: Catalogue) -> list[Entry]:
        return starters(self.ruleset, words, self._game.template, self._game.options)

    def foreign_starters(self) -> list[Entry]:
        """The starters that remain, under their names in the other language."""
        left = {entry.starter for entry in self.entries()}
        others = (catalogue(language) for language in LANGUAGES if language != self.words.language)
        return [e for words in others for e in self.starters(words) if e.starter in left]

    def search(self, text: str) -> list[Entry]:
        wanted = folded(text).split()
        return [entry for entry in self.entries() if all(word in entry.searched for word in wanted)]

    def save(self, entries: Iterable[Entry], replacing: Iterable[Entry] = ()) -> None:
        """All or none. An entry takes the place of any of its kind that has its name."""
        change: dict[str, bytes | None] = {}
        for old in replacing:
            change.update(
                {old.key: None} if old.starter is None else {f"starter:{old.starter}": _DISMISSED}
            )
        for entry in entries:
            body = {
                "kind": entry.kind,
                "name": entry.name,
                "tags": entry.tags,
                "members": entry.members,
            }
            if any(is_invisible(name) and not library_holds_text(name) for name in _names_in(body)):
                raise Refusal(say("name.invisible"), field=("name",))
            change[entry.key] = json.dumps(body, ensure_ascii=False).encode()
        self._undo.append(self._write(change))

    def delete(self, entries: Iterable[Entry]) -> None:
        doomed = list(entries)
        # A starter of the same name would show again in place of the deleted entry.
        keys = {entry.key for entry in doomed}
        self.save((), [*doomed, *(e for e in self.starters(self.words) if e.key in keys)])

    def copy_of(self, entry: Entry) -> Entry:
        keys = {each.key for each in self.entries()}
        names = (
            self.words("library.copy", name=entry.name[: NAME_LIMIT - 16], number=n)
            for n in count(2)
        )
        return next(copy for name in names if (copy := entry.renamed(name)).key not in keys)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def undo(self) -> None:
        if self._undo:
            self._write(self._undo[-1])
            self._undo.pop()

    def _stamp(self) -> object:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    def _stored(self) -> dict[str, Entry | None]:
        """Read the rows by key. One that is unreadable is skipped, and stays in the file."""
        entries: dict[str, Entry | None] = {}
        unreadable = []
        for raw_key, body in self._rows():
            key = (raw_key or b"").decode(errors="replace")
            try:
                entries[key] = _entry(self.ruleset, key, body)
            except (ValueError, Refusal):
                unreadable.append(key)
        if not self._told.issuperset(unreadable):
            self._told.update(unreadable)
            names = tuple(shown(key.partition(":")[2] or key) for key in unreadable[:_NAMES_TOLD])
            self.trouble = say("library.bad_rows", count=len(unreadable), names=names)
        return entries

    def _rows(self) -> list[tuple[bytes | None, bytes | None]]:
        """Return each key and body. A file that SQLite itself cannot read is set aside."""
        if not exists(self.path):
            return []
        try:
            with open_library(self.path) as connection:
                return connection.execute(_SELECT_ROWS, {"game": self._game.id}).fetchall()
        except Refusal as refusal:
            if refusal.reason.key != "file.damaged":
                raise
        except UnicodeDecodeError:
            pass  # SQLite's message about a damaged table quotes the bad bytes.
        self.trouble = say("library.damaged", path=str(set_aside(self.path)))
        return []

    def _write(self, change: Mapping[str, bytes | None]) -> dict[str, bytes | None]:
        """Apply a change, where None deletes, and return the change that undoes it."""
        self.entries()
        game, before = self._game.id, {}
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_refusal(self.path.parent, error) from None
        with open_library(self.path) as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            for key, body in change.items():
                where = "FROM entries WHERE ruleset = ? AND key = ?"
                old = connection.execute(
                    f"SELECT CAST(body AS BLOB) {where}", (game, key)
                ).fetchone()
                before[key] = old[0] if old else None
                connection.execute(f"DELETE {where}", (game, key))
                if body is not None:
                    insert = "INSERT INTO entries VALUES (?, ?, CAST(? AS TEXT))"
                    connection.execute(insert, (game, key, body))
        self._read = None
        return before


@contextmanager
def open_library(path: Path) -> Iterator[sqlite3.Connection]:
    """Connect to the library, making it if need be. Any failure becomes a refusal."""
    places = (str(path),)
    try:
        with closing(connect(path, create=True)) as connection:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT_VERSION:
                raise Refusal(say("library.newer"), places=places)
            if not version:
                connection.executescript(_SCHEMA)
            yield connection
    except sqlite3.Error as error:
        raise Refusal(sqlite_cause(error, path), places=places) from None


def _entry(ruleset: Ruleset, key: str, data: bytes | None) -> Entry | None:
    """Read a row, or raise if it cannot be used. None stands for a dismissed starter."""
    if data == _DISMISSED and key.startswith("starter:"):
        return None
    body = _Body.model_validate_json(data or b"")
    upgrade_stored(*body.members)
    for member in body.members:
        validated(ruleset.sheet, validated(Recruit, member).sheet)
    entry = Entry(body.kind, body.name, body.members, body.tags)
    if entry.key != key:
        raise ValueError("the row's key is not that of its entry")
    return entry


def _names_in(value: object) -> Iterator[str]:
    """Yield the names in an entry's body: its own, its members', their sides', their weapons'."""
    if isinstance(value, dict):
        for key, each in value.items():
            if key in ("name", "alias", "side", "group") and isinstance(each, str):
                yield each
            else:
                yield from _names_in(each)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _names_in(each)
