"""A hit: where it lands, what the armour stops, and what is lost."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from escarmouche.core.common_rules import hit_points
from escarmouche.core.common_rules.conditions import modifiers
from escarmouche.core.dice.expression import Expression, Outcome
from escarmouche.core.dice.notation import d6, parse
from escarmouche.core.dice.totals import Total
from escarmouche.core.fight.events import Throw
from escarmouche.core.fight.questions import Key, Roll
from escarmouche.core.table.ruleset import Harm
from escarmouche.core.table.table import roll_for
from escarmouche.core.validation.models import shown
from escarmouche.core.words.messages import Message, Refusal, Term, Text, say

from . import injuries
from .sheet import ZONES, Weapon, ZoneName, term, zone_name
from .status import Blow, Fighter, Table

ZONE_DICE: dict[ZoneName, int] = {"legs": 0, "abdomen": 1, "torso": 2, "arms": 0, "head": 3}
_HIGHEST_PLACE: dict[ZoneName, int] = {"legs": 2, "abdomen": 4, "torso": 7, "arms": 9, "head": 11}
_NO_DICE = Outcome(0)


@dataclass(slots=True)
class Hit:
    """A blow or a bullet that has landed. Hits are equal when they can do the same harm."""

    attacker: Fighter = field(compare=False)
    victim: Fighter
    weapon: Weapon
    #: Counts from 1 through a burst.
    bullet: int = field(default=1, compare=False)
    #: What the attacker's conditions add to damage.
    bonus: int = field(init=False)
    #: These two are None until the location is rolled.
    zone: ZoneName | None = None
    location: Outcome | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        self.bonus = sum([each.value for each in modifiers(self.attacker, "damage")])

    def __hash__(self) -> int:
        return hash((self.victim.id, self.zone))

    def named(self, what: str) -> str:
        return what if self.bullet == 1 else f"{what}#{self.bullet}"

    def roll_of(self, what: str, dice: Expression, goal: Callable[[], Text] | None = None) -> Roll:
        """Make one of the attacker's rolls, which are filed under the victim."""
        attacker = self.attacker
        key = Key(self.victim.id, self.named(what), attacker.id)
        return Roll(key, dice, "total", attacker.id, goal=goal)

    @property
    def shock_needed(self) -> int:
        assert self.zone is not None
        return self.weapon.stopping_power + ZONE_DICE[self.zone]


@dataclass(slots=True)
class Damage:
    """What a hit takes, with the figures and dice that led there."""

    taken: int
    power: int = field(compare=False)
    zone_dice: int = field(compare=False)
    outcomes: tuple[Outcome, ...] = field(compare=False)

    def __hash__(self) -> int:
        return self.taken

    def blow(self, zone: ZoneName) -> Blow:
        return _blow(zone, self.taken, self.power, self.zone_dice)


@lru_cache(maxsize=4096)
def _blow(zone: ZoneName, taken: int, power: int, zone_dice: int) -> Blow:
    absorbed = power + zone_dice - taken
    return Blow(taken=taken, absorbed=absorbed, zone=zone, power=power, zone_dice=zone_dice)


def roll_location(table: Table, hit: Hit) -> Outcome:
    """The attacker rolls location and damage together."""
    location = hit.roll_of("location", parse("1d10"))
    table.ask_together([location, *_damage_rolls(hit)])
    return table.roll(location)


def place_of(table: Table, hit: Hit, location: Outcome) -> Total:
    """The optional +1 is for close combat only. Each further bullet of a burst climbs by 1."""
    close = table.options.location_plus_one and hit.weapon.kind != "firearm"
    return Total(Term(location.total), term("contact", int(close)), term("burst", hit.bullet - 1))


def located(table: Table, hit: Hit, location: Outcome) -> Hit:
    place = place_of(table, hit, location).total
    zone = next(zone for zone, highest in _HIGHEST_PLACE.items() if place <= highest)
    return Hit(hit.attacker, hit.victim, hit.weapon, hit.bullet, zone, location)


def land(table: Table, hits: Sequence[Hit]) -> None:
    """Roll all these hits, then apply them. Once its zone is known, a hit takes one more panel."""
    placed: list[Hit] = []
    awaiting_damage: list[Hit] = []

    def roll(hit: Hit) -> tuple[Hit, Damage]:
        if hit.location is None:
            hit = table.part(_locate, hit)
        placed.append(hit)
        awaiting_damage.append(hit)
        damage = table.part(_penetrate, hit)
        awaiting_damage.pop()
        return hit, damage

    def roll_and_apply() -> None:
        table.independently(_apply, table.together(partial(roll, hit) for hit in hits))

    table.asking_ahead(roll_and_apply, partial(_coming_rolls, table, awaiting_damage, placed))


def _coming_rolls(table: Table, awaiting_damage: list[Hit], placed: list[Hit]) -> Iterator[Roll]:
    """List the rolls that these hits may still call for."""
    for hit in awaiting_damage:
        assert hit.zone is not None
        if (worn := _armour_dice(hit.victim, hit.zone)) and worn.count:
            goal = partial(zone_name, hit.zone)
            yield roll_for(hit.victim, hit.named("armour"), worn, against=hit.attacker, goal=goal)
        if dice := ZONE_DICE[hit.zone]:
            sure = not worn or table.options.zone_dice == "always"
            zone = zone_name(hit.zone)
            if_pierced = partial(say, "cops.goal.if_pierced", zone=zone)
            yield hit.roll_of(
                "zone", d6(dice), partial(zone_name, hit.zone) if sure else if_pierced
            )
    for hit in placed:
        if table.options.shock_rolls and (needed := hit.shock_needed):
            shock = injuries.coming_shock(table, hit.victim, needed, hit.attacker, hit.named)
            if shock:
                yield shock


def _locate(table: Table, hit: Hit) -> Hit:
    return located(table, hit, roll_location(table, hit))


def _damage_rolls(hit: Hit) -> list[Roll]:
    power = hit.weapon.power
    return [hit.roll_of("damage", d6(power))] if power else []


def _penetrate(table: Table, hit: Hit) -> Damage:
    """Power less the zone's rolled armour; if anything is left, the zone's dice are added."""
    assert hit.zone is not None
    rolls = _damage_rolls(hit)
    damage = table.roll(rolls[0]) if rolls else _NO_DICE
    power = max(0, damage.total + hit.bonus)
    armour = _roll_armour(table, hit.victim, hit.zone, hit.named("armour"), power, hit.attacker)
    stops = max(0, armour.total)

    def with_zone_dice(extra: Outcome) -> Damage:
        taken = max(0, power + extra.total - stops)
        return Damage(taken, power, extra.total, (damage, armour, extra))

    if ZONE_DICE[hit.zone] and (power > stops or table.options.zone_dice == "always"):
        roll = hit.roll_of("zone", d6(ZONE_DICE[hit.zone]), partial(zone_name, hit.zone))
        return table.judged(roll, with_zone_dice)
    return with_zone_dice(_NO_DICE)


def _apply(table: Table, rolled: Sequence[tuple[Hit, Damage]]) -> None:
    for hit, damage in rolled:
        assert hit.zone is not None and hit.location is not None
        victim, before, blow = hit.victim, hit.victim.status.hp, damage.blow(hit.zone)
        hit_points.suffer(table, victim, hit.attacker.id, blow, further=hit.bullet > 1)
        if table.keeps_log:
            zone, names = zone_name(hit.zone), {"actor": hit.attacker.ref, "target": victim.ref}
            dice = tuple(die for each in (hit.location, *damage.outcomes) for die in each.dice)
            table.note(
                say("cops.log.hit", **names, zone=zone, count=blow.taken),
                say("cops.detail.location", place=place_of(table, hit, hit.location).breakdown),
                blow_sum(blow),
                hit_points.change_text(victim, before),
                throws=[Throw(victim.ref, dice, -blow.taken, zone, "accent")],
            )
        injuries.wounded(table, victim, before)
        # Reading: one who still stands rolls even when his armour has stopped everything.
        if table.options.shock_rolls and not victim.status.out:
            table.independently(_shock, [hit])


def _shock(table: Table, hits: Sequence[Hit]) -> None:
    for hit in hits:
        if needed := hit.shock_needed:
            injuries.roll_shock(table, hit.victim, needed, hit.attacker, hit.named)


def blow_sum(blow: Blow) -> Message:
    parts = Total(Term(blow.power), term("armour", -blow.absorbed), term("zone", blow.zone_dice))
    return say("cops.detail.damage", sum=parts.breakdown)


def improvise(table: Table, who: Fighter, harm: Harm) -> None:
    """Our ruling: a fall or a fire has no zone dice, and calls for no shock roll."""
    zone = next((each for each in ZONES if each == (harm.kind or "torso")), None)
    if zone is None:
        raise Refusal(say("invalid.choice", value=shown(harm.kind), choices=ZONES), field=("kind",))
    stops = max(0, _roll_armour(table, who, zone, "worn", harm.amount).total) if harm.armour else 0
    before, blow = who.status.hp, Damage(max(0, harm.amount - stops), harm.amount, 0, ()).blow(zone)
    hit_points.suffer(table, who, harm.by, blow)
    if table.keeps_log:
        details = zone_name(zone), blow_sum(blow), hit_points.change_text(who, before)
        table.note(say("hp.harmed", who=who.ref, count=blow.taken), *details, style=harm.style)
    injuries.wounded(table, who, before)


def _armour_dice(who: Fighter, zone: ZoneName) -> Expression | None:
    worn = getattr(who.sheet.armour, zone)
    return parse(worn) if worn else None


def _roll_armour(
    table: Table,
    who: Fighter,
    zone: ZoneName,
    what: str,
    power: int,
    against: Fighter | None = None,
) -> Outcome:
    if (dice := _armour_dice(who, zone)) is None:
        return _NO_DICE
    if not dice.count:
        return dice.read(())

    def goal() -> Message:
        return say("cops.goal.armour", zone=zone_name(zone), power=power)

    return table.roll(roll_for(who, what, dice, against=against, goal=goal))
