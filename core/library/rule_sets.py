"""The sets of rules that the GM has saved in his library, and the one that starts new fights."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from escarmouche.core.library.library import library_path, open_library
from escarmouche.core.library.rules_file import RuleSet, decode, encode
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.validation.disk import exists, file_refusal
from escarmouche.core.validation.models import shown
from escarmouche.core.words.messages import Refusal, say

# The table is made by the first save, so a library of any format version may lack it.
_TABLE = """
CREATE TABLE IF NOT EXISTS rule_sets (
    ruleset TEXT, name TEXT, body TEXT NOT NULL, in_use INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (ruleset, name)
)
"""
_SAVE = """
INSERT INTO rule_sets (ruleset, name, body) VALUES (?, ?, ?)
ON CONFLICT (ruleset, name) DO UPDATE SET body = excluded.body
"""


class RuleSets:
    """One game's saved sets of rules. Each method raises a refusal if the library fails."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset

    def names(self) -> list[str]:
        return sorted(self._select("name"), key=str.casefold)

    def name_in_use(self) -> str | None:
        """Name the set that starts new fights. None stands for the usual rules."""
        return next(iter(self._select("name", "in_use")), None)

    def load(self, name: str) -> RuleSet:
        try:
            for body in self._select("body", "name = ?", name):
                return RuleSet(name, decode(self.ruleset, body).options)
            raise Refusal(say("rule_sets.gone"))
        except Refusal as refusal:
            raise refusal.at(shown(name)) from None

    def save(self, rules: RuleSet) -> None:
        with self._writing() as connection:
            connection.execute(_SAVE, (self.ruleset.id, rules.name, encode(self.ruleset, rules)))

    def use(self, name: str | None) -> None:
        with self._writing() as connection:
            query = "UPDATE rule_sets SET in_use = (name IS ?) WHERE ruleset = ?"
            connection.execute(query, (name, self.ruleset.id))

    def delete(self, name: str) -> None:
        with self._writing() as connection:
            query = "DELETE FROM rule_sets WHERE ruleset = ? AND name = ?"
            connection.execute(query, (self.ruleset.id, name))

    def _select(self, column: str, condition: str = "1", *values: Any) -> list[str]:
        """Read one column of this game's rows. Bytes that are not UTF-8 fail no other row."""
        if not exists(library_path()):
            return []
        with open_library(library_path()) as connection:
            if not connection.execute("PRAGMA table_info(rule_sets)").fetchall():
                return []
            query = (
                f"SELECT CAST({column} AS BLOB) FROM rule_sets WHERE ruleset = ? AND {condition}"
            )
            rows = connection.execute(query, (self.ruleset.id, *values)).fetchall()
        return [(value or b"").decode(errors="replace") for (value,) in rows]

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        path = library_path()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_refusal(path.parent, error) from None
        with open_library(path) as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.execute(_TABLE)
            yield connection
