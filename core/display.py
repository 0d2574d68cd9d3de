"""The few values with which a game describes cards, the order and wounds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from escarmouche.core.commands import Command
from escarmouche.core.events import Tone
from escarmouche.core.messages import Message, Text, say
from escarmouche.core.state import FOES, PARTY, AnyCombatant


@dataclass(frozen=True, slots=True)
class Edit:
    """A number that the GM can change in place. `+3` and `-5` stop at `low` and `high`."""

    value: int
    command: Callable[[int], Command] = field(compare=False)
    low: int | None = 0
    high: int | None = None


@dataclass(frozen=True, slots=True)
class Gauge:
    label: Text
    value: int
    maximum: int
    edit: Edit | None = None
    edit_maximum: Edit | None = None


@dataclass(frozen=True, slots=True)
class Stat:
    label: Text
    value: Text
    edit: Edit | None = None
    breakdown: Text | None = None


@dataclass(frozen=True, slots=True)
class Badge:
    text: Text
    tone: Tone = "plain"
    edit: Edit | None = None


@dataclass(frozen=True, slots=True)
class Switch:
    """A state that the GM turns on or off from a card's menu."""

    label: Text
    on: bool
    command: Command


@dataclass(frozen=True, slots=True)
class Card:
    """`pips` is a second gauge, drawn as boxes that fill up."""

    gauge: Gauge
    stats: tuple[Stat, ...]
    pips: Gauge | None = None
    badges: tuple[Badge, ...] = ()
    switches: tuple[Switch, ...] = ()


@dataclass(frozen=True, slots=True)
class Blow:
    """A line of the wound track: what was taken, what was absorbed, and the sum that says why."""

    label: Text
    taken: int
    absorbed: int
    breakdown: Text
    edit: Edit
    remove: Command


@dataclass(frozen=True, slots=True)
class Track:
    summary: Text
    blows: tuple[Blow, ...]
    absorbed_by: Text


@dataclass(frozen=True, slots=True)
class OrderRow:
    """A combatant's place in the initiative list."""

    who: str
    score: Text | None = None
    edit: Edit | None = None


def set_status(who: AnyCombatant, **values: Any) -> Command:
    return Command("set", {"actor": who.id, "values": values})


def status_edit(
    who: AnyCombatant, name: str, value: int, *, low: int | None = 0, high: int | None = None
) -> Edit:
    return Edit(value, lambda new: set_status(who, **{name: new}), low, high)


def sheet_edit(who: AnyCombatant, name: str, *, low: int = 0) -> Edit:
    def command(new: int) -> Command:
        return Command("edit", {"actor": who.id, "sheet": {name: new}})

    return Edit(getattr(who.sheet, name), command, low)


def side_name(side: str) -> Message | str:
    return say(f"side.{side}") if side in (PARTY, FOES) else side
