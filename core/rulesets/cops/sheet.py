"""A C.O.P.S. character sheet, as the game's community describes it."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from escarmouche.core.common_rules.weapons import Weapons
from escarmouche.core.dice.notation import OptionalNotation
from escarmouche.core.dice.totals import term_maker
from escarmouche.core.fight.state import PARTY
from escarmouche.core.fight.table_rules import BaseSheet
from escarmouche.core.validation.models import (
    Amount,
    Bonus,
    Model,
    Name,
    NamedList,
    Positive,
    Score,
    Whole,
    find_named,
)
from escarmouche.core.words.messages import Message, say

ZoneName = Literal["legs", "abdomen", "torso", "arms", "head"]
ZONES: tuple[ZoneName, ...] = get_args(ZoneName)
Trait = Literal["build", "reflexes", "coordination", "composure"]

Characteristic = Annotated[Whole, Field(ge=1, le=5)]
Skill = Annotated[Whole, Field(ge=2, le=10)]


class Weapon(Model):
    """`range`, `ammo`, `rate` and `burst` are for firearms. Without `ammo`, none is counted."""

    name: Name
    kind: Literal["melee", "unarmed", "firearm"] = "melee"
    skill: Skill
    precision: Bonus = 0
    power: Score = 1
    stopping_power: Score = 1
    range: Amount | None = None
    ammo: Amount | None = None
    rate: Annotated[Whole, Field(ge=1, le=20)] = 1
    burst: Annotated[Whole, Field(ge=0, le=30)] | None = None


class Armour(Model):
    """Dice by zone, such as 1d6+6."""

    head: OptionalNotation = ""
    torso: OptionalNotation = ""
    abdomen: OptionalNotation = ""
    arms: OptionalNotation = ""
    legs: OptionalNotation = ""


class Sheet(BaseSheet):
    build: Characteristic = 3
    reflexes: Characteristic = 3
    coordination: Characteristic = 3
    composure: Characteristic = 3
    #: Left out, it is worked out on joining.
    max_hp: Positive | None = None
    adrenaline: Score = 0
    seniority: Score = 0
    armour: Armour = Armour.model_construct()
    weapons: NamedList[Weapon] = ()

    @property
    def full_hp(self) -> int:
        assert self.max_hp is not None, "a sheet is completed on joining"
        return self.max_hp

    @property
    def firearms(self) -> tuple[Weapon, ...]:
        return tuple(weapon for weapon in self.weapons if weapon.kind == "firearm")

    @property
    def contact_weapons(self) -> tuple[Weapon, ...]:
        own = tuple(weapon for weapon in self.weapons if weapon.kind != "firearm")
        listed = any(weapon.kind == "unarmed" for weapon in own) or find_named(own, FISTS.name)
        return own if listed else (*own, FISTS)


# Our ruling: bare hands, unless the sheet lists them.
FISTS = Weapon.model_construct(name="fists", kind="unarmed", skill=8)
WEAPONS = Weapons(
    FISTS,
    say("cops.fists"),
    lambda name, weapon: say("cops.weapon", name=name, skill=weapon.skill, power=weapon.power),
)
term = term_maker("cops")


def complete(sheet: Sheet, side: str) -> Sheet:
    if sheet.max_hp is not None:
        return sheet
    return sheet.patched({"max_hp": (20 if side == PARTY else 10) + 3 * sheet.build})


def zone_name(zone: str) -> Message:
    return say(f"cops.sheet.armour.{zone}.label")
