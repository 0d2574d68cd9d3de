"""What C.O.P.S. keeps during a fight, and its options."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from escarmouche.core.common_rules.hit_points import BaseBlow, HitPointStatus
from escarmouche.core.common_rules.weapons import in_hand
from escarmouche.core.fight.state import Combatant, Fight
from escarmouche.core.fight.table_rules import BaseOptions
from escarmouche.core.table.table import Table as BaseTable
from escarmouche.core.table.table import fight_changer, status_changer
from escarmouche.core.validation.models import COMMUNITY, READING, Model, Score, Tally, Whole

from .sheet import Sheet, Weapon, ZoneName

DECLARATION, MELEE = "declaration", "melee"

Attitude = Literal["hidden", "careful", "normal", "aggressive", "ultraviolent"]
ATTITUDES: dict[Attitude, int] = {
    "hidden": -2,
    "careful": -1,
    "normal": 0,
    "aggressive": 1,
    "ultraviolent": 2,
}
Phase = Annotated[Whole, Field(ge=-2, le=2)]
PHASES = range(-2, 3)


class Options(BaseOptions):
    location_plus_one: bool = False
    blank_tie: Annotated[Literal["hits", "misses"], READING] = "hits"
    zone_dice: Annotated[Literal["when_pierced", "always"], COMMUNITY] = "when_pierced"
    shock_rolls: Annotated[bool, COMMUNITY] = True


class Blow(BaseBlow):
    zone: ZoneName
    power: Tally
    zone_dice: Tally = 0


class Status(HitPointStatus):
    phase: Phase = 0
    adrenaline: Score = 0
    seniority: Score = 0
    attitude: Attitude = "normal"
    stunned: bool = False
    #: Whether an opponent has him in a hold.
    held: bool = False
    #: Whether he has declared in this round.
    declared: bool = False
    blows: tuple[Blow, ...] = ()
    #: The round in which his hit points ran out.
    bleeding_since: int | None = None
    stabilised: bool = False
    #: For one whom shock has put out: when, and the successes that his last roll needed.
    shocked_since: int | None = None
    shock_needed: Tally = 0
    #: A shock forbids negative phases: `shaken` for the next round, `slowed` for this one.
    shaken: bool = False
    slowed: bool = False
    #: What the GM has added to his next roll.
    extra_dice: Tally = 0
    extra_successes: Tally = 0
    #: The rounds fired since each weapon was loaded.
    fired: tuple[tuple[str, int], ...] = ()
    shots: Tally = 0
    #: Whether he has spent this round on something other than shooting.
    busy: bool = False
    #: Whether his own place in this round went by while he was engaged.
    passed: bool = False
    fought: bool = False
    contact_weapon: str | None = None
    last_firearm: str | None = None
    last_target: str | None = None
    last_distance: float = 5
    last_difficulty: Tally = 0


class Engagement(Model):
    """One defender against his assailants. `done` means that it has no turn left this round."""

    defender: str
    assailants: tuple[str, ...]
    strikes: str | None = None
    cramped: bool = False
    #: Those who try to overpower, not to hurt.
    subdue: tuple[str, ...] = ()
    done: bool = False

    @property
    def members(self) -> tuple[str, ...]:
        return (self.defender, *self.assailants)


class Board(Model):
    #: In the order in which they were formed.
    engagements: tuple[Engagement, ...] = ()


Fighter: TypeAlias = Combatant[Sheet, Status]
Scene: TypeAlias = Fight[Sheet, Status, Options, Board]
Table: TypeAlias = BaseTable[Sheet, Status, Options, Board]
change = status_changer(Status)
change_board = fight_changer("board", Board)


def earliest_phase(sheet: Sheet, *, slowed: bool = False) -> int:
    return max(3 - sheet.reflexes, 0 if slowed else PHASES[0])


def new_status(sheet: Sheet) -> Status:
    phase = max(0, earliest_phase(sheet))
    return Status(
        hp=sheet.full_hp, phase=phase, adrenaline=sheet.adrenaline, seniority=sheet.seniority
    )


def contact_weapon(who: Fighter) -> Weapon:
    """Our ruling: the one that he has ready, at first the first on his sheet."""
    return in_hand(who.sheet.contact_weapons, who.status.contact_weapon)


def ammunition(who: Fighter, weapon: Weapon) -> int | None:
    if weapon.ammo is None:
        return None
    return max(0, weapon.ammo - dict(who.status.fired).get(weapon.name, 0))


def is_dead(who: Fighter) -> bool:
    return who.status.fate == "dead" or is_killed(who)


def is_killed(who: Fighter) -> bool:
    return who.status.hp <= -who.sheet.full_hp


def is_badly_hurt(who: Fighter) -> bool:
    return 2 * who.status.hp < who.sheet.full_hp
