"""Paths that the system or SQLite cannot take, and the settings that make a commit last."""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from escarmouche.core.library.library import library_path, open_library
from escarmouche.core.storage.database import sqlite_uri
from escarmouche.core.storage.session import Session
from escarmouche.gui.launcher import main

LONG = "x" * 300
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has other limits and errors")


@pytest.fixture
def fight(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "s.json").write_text(json.dumps({"ruleset": "skeranan"}))
    return play("skeranan", path=tmp_path / "f.escarmouche")


@posix
@pytest.mark.parametrize("path", [LONG, f"{LONG}/a", "a/" * 3000 + "a"], ids=len)
@pytest.mark.parametrize(
    "command",
    [
        "play {}.json",
        "play s.json --file {}.escarmouche",
        "show {}.escarmouche",
        "simulate {}.escarmouche",
        "export {}.escarmouche -o out.txt",
        "export f.escarmouche -o {}.txt",
        "export f.escarmouche -o {}.md",
        "import {}.csv --ruleset skeranan",
    ],
)
def test_a_path_that_is_too_long_is_refused(fight, capsys, tmp_path, command, path):
    assert (main(command.format(path).split()), "too long" in capsys.readouterr().err) == (2, True)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["f.escarmouche", "s.json"]


@posix
def test_no_fight_is_made_under_a_name_that_leaves_no_room_for_its_journal(fight, capsys):
    assert main(["play", "s.json", "--file", "x" * 240 + ".escarmouche"]) == 2
    assert "too long" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\jdr\x y.escarmouche", "file:////nas/jdr/x%20y.escarmouche"),
        (r"C:\jdr\x#1.escarmouche", "file:///C:/jdr/x%231.escarmouche"),
    ],
)
def test_a_windows_path_becomes_a_uri_without_a_host(path, uri):
    assert sqlite_uri(PureWindowsPath(path)) == uri


@posix
def test_sqlite_opens_the_uri_of_a_network_path(fight):
    """Unix reads a path that starts with two slashes as a local one."""
    uri = sqlite_uri(PureWindowsPath(f"/{fight.session.file.path}"))
    with closing(sqlite3.connect(f"{uri}?mode=rw", uri=True)) as connection:
        assert connection.execute("SELECT ruleset FROM fight").fetchall() == [("skeranan",)]


def test_fights_and_the_library_sync_as_sqlite_asks_for_a_power_cut(fight, home):
    def settings(connection):
        names = "synchronous", "fullfsync", "journal_mode"
        return [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    home.mkdir()
    with (
        closing(Session.open(fight.session.file.path)) as session,
        open_library(library_path()) as library,
    ):
        assert settings(session.file._connection) == settings(library) == [3, 1, "delete"]
