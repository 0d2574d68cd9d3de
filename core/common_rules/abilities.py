"""Using an ability of the sheet: a spell, a potion, a grenade or a special attack."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

from escarmouche.core.common_rules import conditions, counters, turns
from escarmouche.core.common_rules.roll_bonus import is_dice_plus_bonus
from escarmouche.core.dice.expression import Outcome
from escarmouche.core.dice.totals import Total
from escarmouche.core.fight.commands import ActorForm, Command, Refs
from escarmouche.core.fight.events import Strike, Throw, Tone
from escarmouche.core.fight.offers import Field, Offer
from escarmouche.core.fight.state import AnyCombatant, AnyFight, RollKind
from escarmouche.core.fight.table_rules import Ability, Modifiers
from escarmouche.core.records import record
from escarmouche.core.table.action import Action, AnyAction
from escarmouche.core.table.formulas import Filled, Numbers, Scope, Worked
from escarmouche.core.table.ruleset import Harm
from escarmouche.core.table.stakes import Stakes, Variant
from escarmouche.core.table.table import AnyTable
from escarmouche.core.validation.models import Bonus, Name, find_named, unknown, validated
from escarmouche.core.words.messages import Refusal, Term, Text, Who, say

USE = "use"
_MOST_BUTTONS = 3


class Use(ActorForm):
    """With no `targets`, an ability that does no harm is for its user."""

    ability: Name
    targets: Refs = ()
    bonus: Bonus = 0


def named(who: AnyCombatant, name: str) -> Ability:
    ability: Ability | None = find_named(who.sheet.abilities, name)
    if ability is None:
        known = (each.name for each in who.sheet.abilities)
        raise unknown("ability.unknown", name, known).under("ability")
    return ability


def offer_name(ability: str) -> str:
    return f"ability:{ability}"


@cache
def scopes(numbers: Numbers) -> dict[str, Scope]:
    """Say what each formula of an ability can read, by its field."""
    amount = Scope(numbers, "roll", given=("roll",))
    goal = Scope(numbers, "number", target=True)
    return {"roll": Scope(numbers, "roll"), "goal": goal, "harm": amount, "heal": amount}


def can_be_paid_for(who: AnyCombatant, ability: Ability) -> bool:
    """Say whether its counter, if it has one, has anything left."""
    return not ability.uses or counters.left(who, counters.named(who, ability.uses)) > 0


def _is_hostile(ability: Ability) -> bool:
    """Guess whether it is meant for a foe, so that the bar can propose one."""
    if ability.harm or ability.heal:
        return bool(ability.harm)
    if ability.goal or not (terms := ability.condition):
        return bool(ability.goal)
    return bool(terms.harm) or sum(getattr(terms, kind) for kind in Modifiers.model_fields) < 0


def require_usable(table: AnyTable, form: Use) -> None:
    """Refuse what could not be used as things stand. A game asks this of a declared ability."""
    who = table.fight[form.actor]
    ability = named(who, form.ability)
    _targets(table, who, ability, form)
    if ability.uses:
        counters.require_some_left(table, who, counters.named(who, ability.uses))


@record
class _Effect:
    """What an ability does to one whom it has reached."""

    user: str
    ability: Ability
    target: AnyCombatant
    amount: int


@record
class Abilities:
    """A game's abilities: how one is paid for, and what the game adds to its roll."""

    cost: Callable[[Any, Use, str], None]
    added: Callable[[Any, Any], Iterable[Term]] = lambda table, who: ()

    @cached_property
    def action(self) -> AnyAction:
        return Action(USE, Use, self._use, self.cost, None, True, self._offers)

    def stakes(self, fight: AnyFight, command: Command) -> Stakes | None:
        """The odds are those of its harm, or else of its roll reaching every target."""
        if command.do != USE:
            return None
        form = validated(Use, command.args)
        ability = named(fight[form.actor], form.ability)
        if ability.harm:
            return Stakes((command,), victims=form.targets)
        return Stakes((), test=partial(self._reaches_all, form)) if ability.goal else None

    def variants(self, fight: AnyFight, command: Command) -> Iterator[Variant]:
        """List each target alone, where one figure stands for them all."""
        stakes, targets = self.stakes(fight, command), command.args.get("targets", ())
        if stakes and stakes.test and len(targets) > 1:
            for target in targets:
                yield Variant(Who(target), command.with_values({"targets": (target,)}))

    def _offers(self, who: AnyCombatant) -> Iterator[Offer]:
        """Offer each ability. The first few have a button, and the others share a menu."""
        abilities = who.sheet.abilities
        buttons = _MOST_BUTTONS if len(abilities) <= _MOST_BUTTONS else _MOST_BUTTONS - 1
        for number, ability in enumerate(abilities):
            fields = []
            if _is_hostile(ability):
                fields.append(Field("targets", aims=True))
            elif ability.heal or ability.condition:
                user = "" if who.profile.hazard else who.ref
                fields.append(Field("targets", friendly=True, optional=True, placeholder=user))
            if ability.roll:
                fields.append(Field("bonus"))
            name, main = offer_name(ability.name), number < buttons
            offer = self.action.offer(name, fields, main=main, actor=who.id, ability=ability.name)
            left = counters.gauge(who, counters.named(who, ability.uses)) if ability.uses else ""
            yield replace(offer, label=ability.name, left=left)

    def _use(self, table: AnyTable, form: Use) -> None:
        who = table.fight[form.actor]
        ability = named(who, form.ability)
        targets = _targets(table, who, ability, form)
        if ability.uses:
            counters.spend(table, who, counters.named(who, ability.uses))
        goals = _goals(table, who, ability, targets)
        roll, outcome = self._roll(table, who, ability, form, goals)
        reached = [each for each in targets if each not in goals or roll.total >= goals[each].total]
        if table.keeps_log:
            _note_use(table, who, ability, form, roll, outcome, goals)
        for target in (each for each in targets if each not in reached):
            if ability.harm:
                table.strike(Strike(who.id, target.id, False))
            if table.keeps_log:
                table.note(say("log.not_reached", who=target.ref))
        amount = _amount(table, who, ability, roll) if reached else 0
        table.independently(_apply, [_Effect(who.id, ability, each, amount) for each in reached])

    def _roll(
        self,
        table: AnyTable,
        who: AnyCombatant,
        ability: Ability,
        form: Use,
        goals: dict[AnyCombatant, Worked],
    ) -> tuple[Total, Outcome]:
        """Our ruling: conditions count as for any other roll, and as for an attack if it harms."""
        if not ability.roll:
            return Total(), Outcome(0)
        formula = _filled(table, "roll", ability, who)
        kinds: tuple[RollKind, ...] = ("attack", "any") if ability.harm else ("any",)
        added = Total(
            *conditions.modifiers(who, *kinds), Term(form.bonus, _BONUS), *self.added(table, who)
        )

        def needed() -> Text:
            bonus = formula.result().total + added.total
            return say(
                "ability.needs", dice=tuple(sorted({g.total - bonus for g in goals.values()}))
            )

        tells_goal = goals and table.keeps_log and is_dice_plus_bonus(formula)
        rolled = table.roll_formula(who, "roll", formula, goal=needed if tells_goal else None)
        return Total(rolled, added), rolled.outcome

    def _reaches_all(self, form: Use, table: AnyTable) -> bool:
        who = table.fight[form.actor]
        ability = named(who, form.ability)
        goals = _goals(table, who, ability, _targets(table, who, ability, form))
        roll, _ = self._roll(table, who, ability, form, goals)
        return all(roll.total >= goal.total for goal in goals.values())


_BONUS, _ROLL = say("ability.term.bonus"), say("ability.term.roll")


def _targets(table: AnyTable, who: AnyCombatant, ability: Ability, form: Use) -> list[AnyCombatant]:
    """Harm is for those who stand. Anything else may be for the fallen too."""
    targets = [table.fight[each] for each in form.targets]
    if not targets and ability.harm:
        raise Refusal(say("invalid.too_few", count=1), field=("targets",))
    for target in targets:
        turns.require_no_hazard(target)
        if ability.harm or target.profile.reserve:
            turns.require_standing(table, target)
    return targets or ([] if who.profile.hazard else [who])


def _filled(
    table: AnyTable,
    part: str,
    ability: Ability,
    who: AnyCombatant,
    target: AnyCombatant | None = None,
    **given: Term,
) -> Filled:
    scope = scopes(table.ruleset.numbers)[part]
    return scope.fill(getattr(ability, part), ability.name, table.options, who, target, None, given)


def _goals(
    table: AnyTable, who: AnyCombatant, ability: Ability, targets: list[AnyCombatant]
) -> dict[AnyCombatant, Worked]:
    if not ability.goal:
        return {}
    return {each: _filled(table, "goal", ability, who, each).result() for each in targets}


def _note_use(
    table: AnyTable,
    who: AnyCombatant,
    ability: Ability,
    form: Use,
    roll: Total,
    outcome: Outcome,
    goals: dict[AnyCombatant, Worked],
) -> None:
    line = say("log.use", actor=who.ref, name=ability.name)
    table.label = say("ability.step", **line.args)
    if form.targets:
        line = say("log.use_on", **line.args, targets=tuple(map(Who, form.targets)))
    tone: Tone = "plain"
    if goals:
        tone = "good" if any(roll.total >= goal.total for goal in goals.values()) else "bad"
    table.note(
        line,
        say("ability.roll", roll=roll.breakdown) if ability.roll else None,
        *(say("ability.goal", who=each.ref, goal=goal.breakdown) for each, goal in goals.items()),
        counters.text(who, counters.named(who, ability.uses)) if ability.uses else None,
        throws=[Throw(who.ref, outcome.dice, roll.total, ability.name, tone)] * bool(ability.roll),
    )


def _amount(table: AnyTable, who: AnyCombatant, ability: Ability, roll: Total) -> int:
    """Roll its harm or its healing, once for all its targets. It is never below 0."""
    if not (ability.harm or ability.heal):
        return 0
    part = "harm" if ability.harm else "heal"
    formula = _filled(table, part, ability, who, roll=Term(roll.total, _ROLL))
    rolled = table.roll_formula(who, "amount", formula, goal=lambda: ability.name)
    amount = Total(rolled, *(conditions.modifiers(who, "damage") if ability.harm else ()))
    if table.keeps_log:
        dice = rolled.outcome.dice
        table.note(
            say(f"log.ability_{part}", name=ability.name, total=amount.breakdown),
            throws=[Throw(ability.name, dice, amount.total, tone="accent")] if dice else [],
        )
    return max(0, amount.total)


def _apply(table: AnyTable, effects: Sequence[_Effect]) -> None:
    table.together(partial(_apply_one, table, effect) for effect in effects)


def _apply_one(table: AnyTable, effect: _Effect) -> None:
    ability, target = effect.ability, effect.target
    if ability.harm and effect.amount:
        harm = Harm(effect.amount, ability.kind, ability.armour, effect.user, improvised=False)
        table.ruleset.harm(table, target, harm)
    elif ability.harm:
        table.strike(Strike(effect.user, target.id, True))
        if table.keeps_log:
            table.note(say("log.unharmed", who=target.ref))
    elif ability.heal:
        table.ruleset.heal(table, target, effect.amount, ability.kind)
    if ability.condition:
        condition = conditions.from_terms(table.fight, target, ability.condition)
        conditions.inflict(table, target, condition)
