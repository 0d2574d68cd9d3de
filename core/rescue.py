"""Copies what can still be read of a damaged fight into a new file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from escarmouche.core import fight_file, fold, step_format
from escarmouche.core.events import Began
from escarmouche.core.files import read_bytes
from escarmouche.core.history import History, Step, line_to
from escarmouche.core.messages import Refusal, say
from escarmouche.core.rulesets import ruleset_named

_UNREADABLE = (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError, RecursionError)


def rescue(source: Path, destination: Path) -> int:
    """Return how many steps were saved. The damaged file is only read."""
    try:
        steps, stored_tip = _readable_steps(read_bytes(source, fight_file.SIZE_LIMIT_MB))
        began = steps[1].events[0]
        if not isinstance(began, Began):
            raise ValueError("no beginning")
        ruleset = ruleset_named(began.ruleset)
        line, fight = (
            line_to(steps, stored_tip if stored_tip in steps else max(steps)),
            fold.first_state(ruleset, began),
        )
        tip = 0
        with suppress(*_UNREADABLE):
            for step in line:
                for event in step.events:
                    fold.apply(ruleset, fight, event)
                tip = step.id
        kept = steps if tip == line[-1].id else {step.id: step for step in line_to(steps, tip)}
        history = History(ruleset, kept, tip, tip)
        history.require_sound()
    except _UNREADABLE:
        raise Refusal(say("file.beyond_rescue"), places=(str(source),)) from None
    fight_file.write_new(destination, history)
    return len(kept)


def _readable_steps(data: bytes) -> tuple[dict[int, Step], int]:
    """Each step is read alone, so that a lost page costs only the steps that follow from it."""
    size = min(fight_file.declared_size(data[:100]), fight_file.SIZE_LIMIT_MB * 1_000_000)
    steps: dict[int, Step] = {}
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(data.ljust(size, b"\0"))
        kinds = connection.execute(
            "SELECT DISTINCT type FROM sqlite_master WHERE name IN ('fight', 'steps')"
        )
        if kinds.fetchall() != [("table",)]:
            raise ValueError("not the tables of a fight")
        tip = 0
        with suppress(*_UNREADABLE):
            tip = int(connection.execute("SELECT tip FROM fight").fetchone()[0])
        # No step takes fewer than a hundred bytes.
        for number in range(1, min(fight_file.STEP_LIMIT, len(data) // 100) + 1):
            with suppress(*_UNREADABLE):
                row = connection.execute(
                    f"{fight_file.SELECT_STEPS} WHERE id = ?", (number,)
                ).fetchone()
                if (step := step_format.step_of(row)).parent in steps or number == 1:
                    steps[number] = step
    return steps, tip
