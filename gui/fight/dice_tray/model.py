"""The dice on the tray: those of the action under way, or else of the last step that had any."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject

from escarmouche.core.dice.expression import Die
from escarmouche.core.fight.events import Event, Noted, Throw
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.gui.controller import Controller
from escarmouche.gui.widgets.rows_model import RowsModel


@dataclass(frozen=True, slots=True)
class ThrowRow:
    key: int
    caption: str
    dice: tuple[Die, ...]
    result: str
    verdict: str
    ink: str

    @property
    def lines(self) -> tuple[str, ...]:
        faces = " ".join(str(die.face) for die in self.dice)
        return tuple(filter(None, (self.caption, faces, self.result, self.verdict)))


class ThrowsModel(RowsModel[ThrowRow]):
    def __init__(self, controller: Controller, words: Catalogue, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._words = words
        self._source: object = None
        controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        asked, history = self._controller.asked, self._controller.session.history
        throws = _throws(asked.events) if asked else []
        fight = asked.fight if asked else history.fight
        position = history.head
        while not throws and position:
            throws, position = _throws(history.line[position].events), position - 1
        source = throws, [who.profile.name for who in fight.combatants.values()]
        if source == self._source:
            return
        self._source = source
        rows = []
        for number, throw in enumerate(throws):
            texts = throw.caption, throw.result, throw.verdict or ""
            caption, result, verdict = (self._words.render(text, fight.name_of) for text in texts)
            rows.append(ThrowRow(number, caption, throw.dice, result, verdict, throw.tone))
        self.show(rows)


def _throws(events: Iterable[Event]) -> list[Throw]:
    return [throw for event in events if isinstance(event, Noted) for throw in event.throws]
