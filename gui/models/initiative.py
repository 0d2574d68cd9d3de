"""The initiative list: the order that the game gives, with who has acted."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QObject

from escarmouche.core.catalogue import Catalogue
from escarmouche.core.commands import Command
from escarmouche.core.display import Edit
from escarmouche.gui.controller import Controller
from escarmouche.gui.models.cards import CardsModel
from escarmouche.gui.models.rows import RowsModel

State = Literal["waiting", "active", "acted", "out"]


@dataclass(frozen=True, slots=True)
class TurnRow:
    key: str
    name: str
    marker: str
    score: str
    edit: Edit | None
    #: How full his card's gauge is, from 0 to 1.
    fill: float
    state: State
    state_text: str

    @property
    def lines(self) -> tuple[str, ...]:
        return f"{self.score} {self.name}".strip(), self.state_text


class InitiativeModel(RowsModel[TurnRow]):
    def __init__(
        self, controller: Controller, cards: CardsModel, words: Catalogue, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._controller = controller
        self._cards = cards
        self._words = words
        cards.refreshed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        fight, words = self._controller.fight, self._words
        acted = set(fight.turn.acted)
        rows = []
        for place in self._controller.ruleset.display.order(fight):
            card = self._cards.cards[place.who]
            state: State = "acted" if place.who in acted else "waiting"
            state = "active" if card.active else "out" if card.out else state
            score = "" if place.score is None else words.render(place.score)
            fill = card.gauge.value / card.gauge.maximum
            text = words(f"initiative.{state}")
            rows.append(
                TurnRow(card.key, card.name, card.marker, score, place.edit, fill, state, text)
            )
        self.show(rows)

    def move_row(self, row: int, gap: int) -> None:
        """Put a row in the gap above row `gap`, as a correction by the GM."""
        if gap in (row, row + 1) or not 0 <= gap <= len(self.rows):
            return
        placed = self._controller.fight.turn.order
        before = next((each.key for each in self.rows[gap:] if each.key in placed), None)
        self._controller.perform(
            Command("reorder", {"actor": self.rows[row].key, "before": before})
        )
