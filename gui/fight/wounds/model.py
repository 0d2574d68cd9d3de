"""The wound track of the card last picked, else of who was just hit, else of who acts."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from escarmouche.core.fight.display import Blow, Track
from escarmouche.core.fight.state import AnyCombatant
from escarmouche.core.records import record
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.gui.controller import Controller
from escarmouche.gui.widgets.rows_model import RowsModel


@record(slots=True)
class BlowRow:
    key: int
    label: str
    breakdown: str
    blow: Blow

    @property
    def lines(self) -> tuple[str, ...]:
        return self.label, self.breakdown


class WoundsModel(RowsModel[BlowRow]):
    refreshed = Signal()

    def __init__(self, controller: Controller, words: Catalogue, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._words = words
        self.who: AnyCombatant | None = None
        self.track: Track | None = None
        controller.changed.connect(self.refresh)
        controller.selection_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        fight, render = self._controller.fight, partial(self._controller.render, self._words)
        history = self._controller.session.history
        hit = [s.target for note in history.line[history.head].notes for s in note.strikes if s.hit]
        wanted = self._controller.inspected, *hit[::-1], fight.turn.active, *fight.turn.group
        present = (fight[who] for who in wanted if who and who in fight.combatants)
        self.who = next((who for who in present if not who.profile.hazard), None)
        self.track = self._controller.ruleset.display.track(fight, self.who) if self.who else None
        blows = enumerate(self.track.blows if self.track else ())
        self.show([BlowRow(n, render(b.label), render(b.breakdown), b) for n, b in blows])
        self.refreshed.emit()
