"""The combatant cards, in words."""

from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Signal

from escarmouche.core.common_rules import conditions
from escarmouche.core.common_rules.card import by_side, full_card
from escarmouche.core.fight.display import Edit, Gauge, group_name
from escarmouche.core.fight.state import FOES, PARTY, AnyCombatant
from escarmouche.core.players.sight import SightCache
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.core.words.messages import Text, say
from escarmouche.gui.controller import Controller
from escarmouche.gui.widgets.rows_model import RowsModel

#: Past this many combatants, the fallen fold away.
CROWD = 16


@dataclass(frozen=True, slots=True)
class Figure:
    """A piece of a card. `name` is what the menu of corrections calls it."""

    text: str
    ink: str = "muted"
    edit: Edit | None = None
    name: str = ""


@dataclass(frozen=True, slots=True)
class CardRow:
    key: str
    name: str
    #: The shape beside the name: `player` (in the party), `party`, `foes`, `other`, or `warning`.
    marker: str
    active: bool
    out: bool
    gauge_label: str
    #: A hazard has none. Its label then says that it is a hazard.
    gauge: Gauge | None
    wounds: Gauge | None
    stats: tuple[Figure, ...]
    badges: tuple[Figure, ...]
    portrait: str
    noted: bool
    player: bool
    #: What his line says once he is out of the fight, the most urgent first.
    out_badges: tuple[Figure, ...]
    lines: tuple[str, ...] = field(compare=False)

    @property
    def needs_care(self) -> bool:
        """Whether he is out and getting worse, as one who bleeds."""
        return any(badge.ink == "bad" for badge in self.out_badges)


@dataclass(frozen=True, slots=True)
class FoldRow:
    """The tile that shows or hides the fallen of a crowd."""

    lines: tuple[str]
    key: str = "fallen"


def _marker(who: AnyCombatant) -> str:
    profile = who.profile
    if profile.hazard:
        return "warning"
    if profile.player and profile.side == PARTY:
        return "player"
    return profile.side if profile.side in (PARTY, FOES) else "other"


class CardsModel(RowsModel[CardRow | FoldRow]):
    refreshed = Signal()

    def __init__(self, controller: Controller, words: Catalogue, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._words = words
        self._unfolded = False
        self._standing = 0
        self._casts = SightCache()
        self._spotlit: str | None = None
        self._context: object = None
        self._sources: dict[str, object] = {}
        #: Everyone's card, folded away or not.
        self.cards: dict[str, CardRow] = {}
        controller.changed.connect(self.refresh)
        self.refresh()

    @property
    def crowded(self) -> bool:
        return len(self.cards) > CROWD

    @property
    def standing(self) -> int:
        """How many rows are cards. The rows after them take one line each."""
        return self._standing

    def toggle_fallen(self) -> None:
        self._unfolded = not self._unfolded
        self.refresh()

    def spotlight(self, who: str | None) -> None:
        """Mark whom the action bar speaks for, at moments when the turn is nobody's."""
        if who != self._spotlit:
            self._spotlit = who
            self.refresh()

    def refresh(self) -> None:
        fight = self._controller.fight
        # Besides its own combatant, this is all that a card may depend on.
        everyone = fight.combatants.values()
        names = [who.name for who in everyone]
        fallen = [who.status.out for who in everyone] if any(dict(fight.board).values()) else []
        context = fight.options, fight.board, fight.turn.ended, names, fallen
        if context != self._context:
            self._context, self._sources = context, {}
        history = self._controller.session.history
        in_sight = self._casts.at(history, history.head).in_sight
        cards = {}
        turn = fight.turn
        acting = {turn.active, *turn.group} - {None} if fight.running else set()
        acting = acting or {self._spotlit}
        for who in by_side(fight):
            timed = fight.turn.round if who.profile.conditions or who.profile.surprised else 0
            seen_as = in_sight[who.id].name if who.id in in_sight else who.name
            source = (
                seen_as,
                who.profile,
                who.sheet,
                who.status,
                who.id in acting,
                who.id == turn.active,
                timed,
            )
            unchanged = self._sources.get(who.id) == source
            cards[who.id] = (
                self.cards[who.id] if unchanged else self._card(who, who.id in acting, seen_as)
            )
            self._sources[who.id] = source
        self.cards = cards
        self._standing = sum(not card.out for card in cards.values())
        self.show(self._arranged())
        self.refreshed.emit()

    def _arranged(self) -> list[CardRow | FoldRow]:
        """Put the fallen last. In a crowd they fold away, except those who need care."""
        standing = [card for card in self.cards.values() if not card.out]
        fallen = [card for card in self.cards.values() if card.out]
        urgent = [card for card in fallen if card.needs_care]
        others = [card for card in fallen if not card.needs_care]
        if not (self.crowded and others):
            return [*standing, *urgent, *others]
        label = self._words("cards.fold" if self._unfolded else "cards.unfold", count=len(others))
        return [*standing, *urgent, FoldRow((label,)), *(others if self._unfolded else ())]

    def _card(self, who: AnyCombatant, active: bool, seen_as: str) -> CardRow:
        fight = self._controller.fight

        def word(text: Text) -> str:
            return self._words.render(text, fight.name_of)

        card = full_card(self._controller.ruleset, fight, who)
        stats = tuple(Figure(word(s.text), "muted", s.edit, word(s.label)) for s in card.stats)
        badges = tuple(Figure(text := word(b.text), b.tone, b.edit, text) for b in card.badges)
        out_badges = sorted(badges, key=lambda badge: badge.ink != "bad") if who.status.out else ()
        if seen_as != who.name:
            badges = (*badges, Figure(word(say("cards.seen_as", name=seen_as))))
        group = group_name(who.profile)
        lines = [word(say("cards.name", name=who.name, side=group))]
        lines += [word(gauge.text) for gauge in card.gauges]
        lines += [word(stat.explained) for stat in card.stats]
        lines += [badge.text for badge in badges]
        for condition in who.profile.conditions:
            if parts := tuple(conditions.describe(condition)):
                lines.append(word(say("change.value", field=condition.name, value=parts)))
        if who.profile.player:
            lines.append(word(say("profile.player.label")))
        return CardRow(
            key=who.id,
            name=who.name,
            marker=_marker(who),
            active=active,
            out=who.status.out,
            gauge_label=word(group if card.hazard else card.gauge.label),
            gauge=None if card.hazard else card.gauge,
            wounds=card.wounds,
            stats=stats,
            badges=badges,
            portrait=who.profile.portrait,
            noted=bool(who.profile.notes),
            player=who.profile.player,
            out_badges=tuple(out_badges),
            lines=(*lines, *who.profile.notes.splitlines()),
        )
