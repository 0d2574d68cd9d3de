"""For games that count hit points: losing and regaining them, and the blows of the wound track."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from pydantic import Field

from escarmouche.core.common_rules.card import status_gauge
from escarmouche.core.fight.display import Gauge
from escarmouche.core.fight.events import Strike
from escarmouche.core.fight.state import AnyCombatant, BaseStatus, Combatant
from escarmouche.core.table.table import AnyTable, status_changer
from escarmouche.core.validation.models import Model, Tally
from escarmouche.core.words.messages import Message, say

#: Each change of the track stores it whole, so a long fight keeps only its latest blows there.
BLOWS_KEPT = 30


class BaseBlow(Model):
    """A blow on the track. `spare` is the part of `taken` beyond his last hit point."""

    taken: Annotated[Tally, Field(ge=0)]
    absorbed: Tally = 0
    spare: Tally = 0


class HitPointStatus(BaseStatus):
    hp: Tally = 0
    blows: tuple[BaseBlow, ...] = ()


HasHitPoints: TypeAlias = Combatant[Any, HitPointStatus]
_change = status_changer(HitPointStatus)


def suffer(
    table: AnyTable,
    who: HasHitPoints,
    attacker: str | None,
    hurt: BaseBlow,
    *,
    further: bool = False,
) -> None:
    """Take a blow off his hit points, and count it as a strike."""
    blows = (*who.status.blows, hurt)[-BLOWS_KEPT:]
    _change(table, who, hp=who.status.hp - hurt.taken + hurt.spare, blows=blows)
    table.strike(Strike(attacker, who.id, True, hurt.taken, hurt.absorbed, further))


def regain(table: AnyTable, who: HasHitPoints, amount: int) -> None:
    _change(table, who, hp=max(who.status.hp, min(who.status.hp + amount, who.sheet.max_hp)))


def change_text(who: HasHitPoints, before: int) -> Message:
    change = who.status.hp - before
    return say("hp.change" if change else "hp.same", change=change, left=who.status.hp)


def follow_maximum(
    table: AnyTable, who: AnyCombatant, gauge: str, before: int, maximum: int
) -> None:
    """Adjust a status field to its edited maximum. One who is hurt is only capped, never healed."""
    if maximum != before:
        value = getattr(who.status, gauge)
        hurt = value != before or who.status.capped
        value = min(value, maximum) if hurt else maximum
        table.change_part(who, "status", {gauge: value, "capped": hurt and value == maximum})


@dataclass(frozen=True)
class HitPoints:
    """A game's hit points: where they stop, and its rule for falling, given what he had before."""

    floor: int | None
    review: Callable[[Any, Any, int], None]

    def heal(self, table: AnyTable, who: HasHitPoints, amount: int, kind: str) -> None:
        before = who.status.hp
        regain(table, who, amount)
        if table.keeps_log:
            table.note(say("log.healed", who=who.ref), change_text(who, before), style="gm")
        self.review(table, who, before)

    def amend(self, table: AnyTable, who: HasHitPoints, index: int, severity: int | None) -> None:
        """Correct or remove a blow, and the hit points with it."""
        blows = list(who.status.blows)
        old, taken, before = blows.pop(index), severity or 0, who.status.hp
        hp = before + old.taken - old.spare - taken
        spare = 0 if self.floor is None else max(0, self.floor - hp)
        if severity is not None:
            blows.insert(index, old.patched({"taken": taken, "spare": spare}))
        _change(table, who, blows=tuple(blows), hp=min(hp + spare, max(before, who.sheet.max_hp)))
        blow = say("change.from_to", field=say("hp.blow"), old=old.taken, new=taken)
        table.note(say("log.corrected", who=who.ref), blow, change_text(who, before), style="gm")
        self.review(table, who, before)

    def gauge(self, who: HasHitPoints) -> Gauge:
        return status_gauge(who, say("hp.label"), "hp", "max_hp", self.floor)
