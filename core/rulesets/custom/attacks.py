"""An attack: a roll to hit, the target's defence if the game has one, then damage."""

from typing import Annotated

import pydantic

from escarmouche.core.common_rules import turns
from escarmouche.core.common_rules.conditions import modifiers
from escarmouche.core.dice.totals import Total, term_maker
from escarmouche.core.dice.variations import dice_twice
from escarmouche.core.fight.commands import TargetForm
from escarmouche.core.fight.events import Strike, Throw
from escarmouche.core.fight.offers import Field, Option
from escarmouche.core.fight.questions import Choice, Key
from escarmouche.core.table.action import action
from escarmouche.core.table.table import roll_for
from escarmouche.core.validation.models import Bonus, Name, Whole
from escarmouche.core.words.messages import Message, say

from . import formulas, rounds, wounds
from .contests import Contest, contest
from .options import Options
from .sheet import WEAPONS, Weapon
from .status import Fighter, Scene, Table, change

term = term_maker("custom")
_ADVANTAGES = tuple(Option(str(n), say(f"custom.advantage.{n + 1}")) for n in (0, 1, -1))


class Attack(TargetForm):
    """With an `advantage` of 1 he keeps the better of two rolls, and with -1 the worse."""

    weapon: Name | None = None
    bonus: Bonus = 0
    advantage: Annotated[Whole, pydantic.Field(ge=-1, le=1)] = 0


def _inputs(fight: Scene, who: Fighter) -> list[Field]:
    return [
        WEAPONS.field(WEAPONS.of(who), WEAPONS.used_by(who)),
        Field("target", default=who.status.last_target),
        Field("bonus"),
        Field("advantage", say("custom.field.advantage"), 0, _ADVANTAGES, "number"),
    ]


@action("attack", Attack, cost=rounds.one_action, inputs=_inputs, main=True)
def attack(table: Table, form: Attack) -> None:
    who, target, options = table.fight[form.actor], table.fight[form.target], table.options
    turns.require_target(table, who, target)
    weapon = WEAPONS.used_by(who, form.weapon)
    change(table, who, last_weapon=weapon.name, last_target=target.id)
    formula = formulas.ATTACK.fill(options, who, target, weapon)
    goal = formulas.GOAL.fill(options, who, target, weapon).result()
    bonuses = [term("bonus", form.bonus), *modifiers(who, "attack", "any")]
    if options.defence == "never":
        # Our ruling: with no defence roll, what helps his defence hinders the attack.
        bonuses.append(term("defence", -Total(*modifiers(target, "defence")).total))
    rolled = contest(table, who, "attack", formula, goal, bonuses, form.advantage)
    natural = _natural(options, rolled) if formula.dice.count else None
    hits = natural == "critical" or (rolled.succeeds and natural != "fumble")
    details: list[Message] = []
    throws: list[Throw] = []
    if table.keeps_log:
        verdict = f"custom.throw.{natural}" if natural else "throw.hit" if hits else "throw.miss"
        details.append(rolled.detail(WEAPONS.name(weapon)))
        details += [say(verdict)] if natural else []
        throws.append(rolled.throw(who, verdict, good=hits))
    # Our ruling: a critical hit cannot be defended against.
    defence = _defend(table, target, rolled) if hits and not natural else None
    if defence and table.keeps_log:
        verdict = "custom.throw.stops" if defence.succeeds else "custom.throw.fails"
        details.append(defence.detail(say("custom.detail.defence")))
        throws.append(defence.throw(target, verdict, good=defence.succeeds))
    if hits and not (defence and defence.succeeds):
        _wound(table, who, target, weapon, rolled, details, throws, critical=bool(natural))
        return
    table.strike(Strike(who.id, target.id, False))
    if table.keeps_log:
        line = say(
            "custom.log.defended" if defence else "log.miss", actor=who.ref, target=target.ref
        )
        table.note(line, *details, throws=throws)


def can_defend(options: Options, who: Fighter) -> bool:
    once = options.defence == "once_a_round" and not who.status.defended
    return not who.status.out and (once or options.defence == "always")


def _natural(options: Options, rolled: Contest) -> str | None:
    """Say whether the dice alone make a critical hit or a fumble. Beyond either counts too."""
    dice = rolled.outcome.total
    if options.critical is not None and options.succeeds(dice, options.critical):
        return "critical"
    if options.fumble is not None and options.succeeds(options.fumble, dice):
        return "fumble"
    return None


def _defend(table: Table, who: Fighter, attack: Contest) -> Contest | None:
    if not can_defend(table.options, who):
        return None
    if table.choose(Choice(Key(who.id, "defence"), ("none", "active"), _defence_label)) == "none":
        return None
    change(table, who, defended=True)
    attack_roll = term("attack_roll", attack.roll.total)
    goal = formulas.PARRY_GOAL.fill(table.options, who, attack_roll=attack_roll).result()
    formula = formulas.PARRY.fill(table.options, who)
    return contest(table, who, "parry", formula, goal, modifiers(who, "defence", "any"))


def _defence_label(option: str) -> Message:
    return say(f"custom.choice.{option}")


def _wound(
    table: Table,
    who: Fighter,
    target: Fighter,
    weapon: Weapon,
    rolled: Contest,
    details: list[Message],
    throws: list[Throw],
    *,
    critical: bool,
) -> None:
    options, margin = table.options, term("margin", rolled.margin)
    formula = formulas.DAMAGE.fill(options, who, target, weapon, margin=margin)
    effect = options.critical_damage if critical else "usual"
    dice = dice_twice(formula.dice) if effect == "dice_twice" else formula.dice
    outcome = table.roll(roll_for(target, "damage", dice, by=who))
    gross = Total(formula.result(outcome), *modifiers(who, "damage"))
    if effect == "doubled":
        gross = Total(gross, term("critical", gross.total))
    before = target.status.hp
    taken = wounds.land(table, who.id, target, gross.total, armour=True)
    if table.keeps_log:
        if outcome.dice:
            throws.append(Throw(formula.title, outcome.dice, gross.total, tone="accent"))
        table.note(
            say("hp.hit", actor=who.ref, target=target.ref, count=taken),
            *details,
            say("custom.detail.damage", total=gross.breakdown),
            *wounds.blow_details(table, target, before),
            throws=throws,
        )
    wounds.FALLING.review(table, target, before)
