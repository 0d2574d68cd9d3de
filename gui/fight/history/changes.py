"""The preview of an amendment: what is skipped, and what changes on the cards and in the log."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QPlainTextEdit

from escarmouche.core.fight.events import Noted
from escarmouche.core.history.amend import Amendment
from escarmouche.core.history.replay import Replay
from escarmouche.core.reports.gm_report import Reporter
from escarmouche.core.words.messages import Who, say
from escarmouche.gui.look.look import Look

#: How many skipped actions, added turns, and changed lines are listed, of each.
_MOST_LINES = 200

#: A text with its ink.
Line = tuple[str, str]


class ChangesView(QPlainTextEdit):
    """The list of what a replay changes, in colours."""

    def __init__(self, look: Look, amendment: Amendment) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._look, self._amendment = look, amendment
        self.setAccessibleName(look.words("amend.changes"))

    def show_nothing(self) -> None:
        self._list([(self._look.words("amending.nothing"), "muted")])

    def show_replay(self, replay: Replay) -> None:
        history, words = self._amendment.history, self._look.words
        # The old steps and the new may give one id to different combatants.
        old = Reporter(history.ruleset, history.fight, words)
        new = Reporter(history.ruleset, replay.fight, words)
        finished = replay.done and not (replay.asked or replay.can_go_on)
        cards = self._amendment.changed_cards(replay) if finished else ()
        lines: list[Line] = []
        for section in (
            [(new.word(each), "accent") for each in cards],
            list(self._skipped(replay, old, new)),
            list(self._added_turns(replay, new)),
            list(islice(self._log(replay, old, new), _MOST_LINES)),
        ):
            lines += [("", "plain"), *section] if lines and section else section
        self._list(lines)

    def _skipped(self, replay: Replay, old: Reporter, new: Reporter) -> Iterator[Line]:
        for each in replay.skipped[:_MOST_LINES]:
            key = "amending.skipped" if each.round else "amending.skipped_early"
            step, reason = old.word(each.label), new.word(each.reason)
            yield self._look.words(key, round=each.round, step=step, reason=reason), "bad"
        yield from self._more(len(replay.skipped))

    def _added_turns(self, replay: Replay, new: Reporter) -> Iterator[Line]:
        for each in replay.added_turns[:_MOST_LINES]:
            key = "amending.added_turn" if len(each.who) == 1 else "amending.added_group_turn"
            yield new.word(say(key, round=each.round, who=tuple(map(Who, each.who)))), "bad"
        yield from self._more(len(replay.added_turns))

    def _more(self, total: int) -> Iterator[Line]:
        if total > _MOST_LINES:
            yield self._look.words("amending.more", count=total - _MOST_LINES), "bad"

    def _log(self, replay: Replay, old: Reporter, new: Reporter) -> Iterator[Line]:
        words = self._look.words
        for old_notes, new_notes in islice(replay.changed_lines(), _MOST_LINES):
            was, now = _worded(old, old_notes), _worded(new, new_notes)
            yield from ((words("amend.was", line=t), "muted") for t in was if t not in now)
            yield from ((words("amend.now", line=t), "plain") for t in now if t not in was)

    def _list(self, lines: list[Line]) -> None:
        self.clear()
        cursor, form = self.textCursor(), QTextCharFormat()
        cursor.beginEditBlock()
        for number, (text, ink) in enumerate(lines):
            form.setForeground(self._look.colour(ink))
            cursor.insertText(f"\n{text}" if number else text, form)
        cursor.endEditBlock()
        self.moveCursor(cursor.MoveOperation.Start)


def _worded(reporter: Reporter, notes: list[Noted]) -> list[str]:
    blocks = map(reporter.note, notes[:_MOST_LINES])
    return [f"{block.text}  {block.details}".strip() for block in blocks]
