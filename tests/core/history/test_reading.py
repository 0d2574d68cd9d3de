"""Opening a fight takes short cuts, which must change nothing and let nothing through."""

import gc
import json
import sqlite3
from contextlib import closing
from random import Random

import pytest
from pydantic import TypeAdapter

from escarmouche.core.fight.commands import Command
from escarmouche.core.fight.state import Turn
from escarmouche.core.play.engine import Done
from escarmouche.core.rulesets import RULESETS
from escarmouche.core.scripts.samples import open_sample
from escarmouche.core.storage import step_format
from escarmouche.core.storage.failures import Damaged
from escarmouche.core.storage.session import Session
from escarmouche.core.table import fold
from escarmouche.core.words.messages import Message, Sum, Term, Who, say
from support.bot import play_out, random_command
from support.scripted import EN

every_game = pytest.mark.parametrize("game", RULESETS, ids=lambda game: game.id)


def play_at_random(session, steps):
    """Return the history's state after each step, beside a copy taken at that moment."""
    random, game, states = Random(3), session.ruleset, []
    while len(states) < steps:
        command = random_command(game, session.fight, random) if states else Command("start")
        if isinstance(done := play_out(game, session.fight, command, random), Done):
            session.commit([done])
            states.append((session.fight, done.fight.copy()))
    return states


@pytest.fixture
def path(tmp_path):
    with closing(open_sample(RULESETS[0], EN, tmp_path / "fight")) as session:
        play_at_random(session, 5)
    return tmp_path / "fight"


@every_game
def test_every_state_is_what_the_events_give_one_by_one(game, tmp_path):
    with closing(open_sample(game, EN, tmp_path / "fight")) as session:
        play_at_random(session, 100)
    with closing(Session.open(tmp_path / "fight")) as session:
        history = session.history
    fight = fold.first_state(game, history.line[0].events[0])
    for position, step in enumerate(history.line):
        for event in step.events:
            fold.apply(game, fight, event)
        assert history.state_at(position) == fight


@every_game
def test_a_later_step_changes_no_earlier_state(game):
    with closing(open_sample(game, EN)) as session:
        for kept, as_it_was in play_at_random(session, 100):
            assert kept == as_it_was


@pytest.mark.parametrize("model", [Turn, *(game.status for game in RULESETS)])
def test_a_status_and_the_turn_check_each_field_by_itself(model):
    """`fold.apply_all` relies on it."""
    assert not model.__pydantic_decorators__.model_validators


def changed(who, **values):
    return {"tag": "changed", "who": who, "part": "status", "values": values}


@pytest.mark.parametrize(
    "events",
    [
        [changed("1", breath=1), changed("1", breath=-1), changed("1", breath=1)],
        [changed("1", breath=1), changed("1", breath=True), changed("1", breath=1)],
        [changed("1", breath=1), changed("99", breath=1)],
        [changed("1", breath=1), changed(None, breath=1)],
        [{"tag": "noted", "message": {"key": "log.note", "args": {"text": {"what": 1}}}}],
    ],
    ids=["overwritten", "flag for a number", "nobody", "no owner", "not a text"],
)
def test_a_bad_event_is_noticed_on_opening_whatever_surrounds_it(path, events):
    def forge(events):
        body = json.dumps({"label": {"key": "step.note"}, "events": events})
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(
                "UPDATE steps SET command = '', body = ?, checksum = ? WHERE id = 2",
                (body, step_format._checksum("", body)),
            )
            connection.execute("UPDATE fight SET head = 2, tip = 2")

    forge([changed("1", breath=1)] * 2)
    Session.open(path).close()
    forge(events)
    with pytest.raises(Damaged):
        Session.open(path)


@pytest.mark.parametrize(
    "text", [12, "12", "", Who("3"), say("a", b=say("c")), Sum((Term(1, "2"),)), (), (1, "1", ())]
)
def test_a_text_reads_back_as_the_same_kind(text):
    adapter, message = TypeAdapter(Message), say("key", text=text)
    assert adapter.validate_json(adapter.dump_json(message)) == message


def test_a_paused_reading_holds_no_file_open(path, monkeypatch):
    connections, connect, pauses = [], sqlite3.connect, []

    def watched(*args, **kwargs):
        connections.append(connect(*args, **kwargs))
        return connections[-1]

    def tick():
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            connections[0].execute("SELECT 1")
        pauses.append(True)

    monkeypatch.setattr(sqlite3, "connect", watched)
    history = Session.open(path, tick=tick).history
    assert len(pauses) > len(history.line)


def test_an_abandoned_reading_leaves_the_collector_on(path):
    def abandon():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Session.open(path, tick=abandon)
    assert gc.isenabled()
