"""The initiative list: the order that the game gives, with who has acted."""

from dataclasses import dataclass
from typing import Literal, get_args

from PySide6.QtCore import QObject

from escarmouche.core.common_rules.actions import flow
from escarmouche.core.fight.display import Edit, OrderRow
from escarmouche.core.records import record
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.core.words.messages import Refusal, Text, say
from escarmouche.gui.controller import Controller
from escarmouche.gui.fight.cards.model import CardsModel
from escarmouche.gui.fight.cards.row import CardRow
from escarmouche.gui.widgets.rows_model import RowsModel

State = Literal["waiting", "active", "acted", "out"]


@dataclass(slots=True)
class TurnRow:
    key: str
    card: CardRow
    score: str
    state: State
    state_text: str

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def fill(self) -> float | None:
        """How full his card's gauge is, from 0 to 1. A hazard has none."""
        gauge = self.card.gauge
        return gauge.value / gauge.maximum if gauge else None

    @property
    def lines(self) -> tuple[str, ...]:
        return f"{self.score} {self.name}".strip(), self.state_text


@record(slots=True)
class HeadingRow:
    key: tuple[str, int]
    text: str

    @property
    def lines(self) -> tuple[str, ...]:
        return (self.text,)


class InitiativeModel(RowsModel[TurnRow | HeadingRow]):
    def __init__(
        self, controller: Controller, cards: CardsModel, words: Catalogue, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._controller = controller
        self._cards = cards
        self._words = words
        self._states = {state: words(f"initiative.{state}") for state in get_args(State)}
        self._places: list[OrderRow] = []
        #: Each one's row, with the score that it words.
        self._known: dict[str, tuple[Text | None, TurnRow]] = {}
        cards.refreshed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        fight, words = self._controller.fight, self._words
        acted = set(fight.turn.acted)
        rows: list[TurnRow | HeadingRow] = []
        places = self._controller.ruleset.display.order(fight)
        reserves = [
            OrderRow(w.id, landing=None) for w in fight.combatants.values() if w.profile.reserve
        ]
        if reserves:
            places = [p for p in places if not (p.who and fight[p.who].profile.reserve)]
            places += [OrderRow(None, say("profile.reserve.label"), landing=None), *reserves]
        self._places = places
        cards, before, known = self._cards.cards, self._known, {}
        for number, place in enumerate(places):
            who, score = place.who, place.score
            if who is None:
                text = words.render(score or "", fight.name_of)
                rows.append(HeadingRow((text, number), text))
                continue
            card = cards[who]
            state: State = "acted" if who in acted else "waiting"
            state = "active" if card.active else "out" if card.out else state
            worded, row = before.get(who, (None, None))
            if not (row and row.card is card and row.state == state and worded == score):
                text = "" if score is None else words.render(score, fight.name_of)
                row = TurnRow(who, card, text, state, self._states[state])
            known[who] = score, row
            rows.append(row)
        self._known = known
        self.show(rows)

    def edit_of(self, row: int) -> Edit | None:
        return self._places[row].edit

    def move_row(self, row: int, gap: int) -> None:
        """Put a row in the gap above row `gap`, as a correction by the GM."""
        places = self._places
        if gap in (row, row + 1) or not 0 <= gap <= len(places) or places[row].who is None:
            return
        landing = places[max(0, gap - 1)].landing
        if landing is None or places[row].landing is None:
            self._controller.refused.emit(Refusal(say("initiative.fixed")), None)
            return
        placed = self._controller.fight.turn.order
        following = (
            each for each in places[gap:] if each.landing is not None and each.who in placed
        )
        before = next((each.who for each in following), None)
        move = flow.reorder.command(actor=places[row].who or "", before=before)
        self._controller.perform(move.with_values(landing))
