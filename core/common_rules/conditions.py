"""Conditions: their modifiers, effects and durations. These are our rulings in every game."""

from collections.abc import Callable
from math import inf
from operator import attrgetter

from escarmouche.core.dice.expression import Outcome
from escarmouche.core.dice.notation import parse
from escarmouche.core.fight.events import Style, Throw
from escarmouche.core.fight.questions import CONDITION_ROLL
from escarmouche.core.fight.state import AnyCombatant, AnyFight, Condition, RollKind
from escarmouche.core.fight.table_rules import ConditionTerms, Modifiers
from escarmouche.core.table.ruleset import Harm
from escarmouche.core.table.table import AnyTable, roll_for
from escarmouche.core.validation.models import find_named
from escarmouche.core.words.messages import Message, Refusal, Sum, Term, Text, Who, say

CONDITION_LIMIT = 200
_CONDITIONS_OF = attrgetter("profile.conditions")


def modifiers(who: AnyCombatant, *kinds: RollKind) -> list[Term]:
    """List one named term for each of his conditions that changes these kinds of roll."""
    if not who.profile.conditions:
        return []
    return [
        Term(value, condition.name)
        for condition in who.profile.conditions
        if (value := sum(getattr(condition.modifiers, kind) for kind in kinds))
    ]


def for_rounds(fight: AnyFight, rounds: int) -> int:
    """Find the last round of a duration. The round under way counts as its first."""
    return max(1, fight.turn.round) + rounds - 1


def lasting(fight: AnyFight, name: str, rounds: int) -> Condition:
    """Make a plain condition for so many rounds, or until removed if that is 0."""
    if not rounds:
        return Condition(name=name)
    return Condition(name=name, until="rounds", last_round=for_rounds(fight, rounds))


def from_terms(
    fight: AnyFight, who: AnyCombatant, terms: ConditionTerms, anchor: str | None = None
) -> Condition:
    """Make the condition that starts now for him. It counts his own turns, or those of `anchor`."""
    on_a_turn = terms.duration in ("turn_start", "turn_end")
    return Condition(
        modifiers=Modifiers(**{kind: getattr(terms, kind) for kind in Modifiers.model_fields}),
        until=terms.duration,
        last_round=for_rounds(fight, terms.rounds) if terms.rounds else None,
        anchor=(anchor or who.id) if on_a_turn else None,
        **terms.model_dump(include={"name", "public", "harm", "heal", "kind"}),
    )


def is_public(who: AnyCombatant, condition: Condition) -> bool:
    return who.profile.player if condition.public is None else condition.public


def acting(who: AnyCombatant) -> list[Condition]:
    """List his conditions that harm or heal."""
    return [condition for condition in who.profile.conditions if condition.harm or condition.heal]


def inflict(
    table: AnyTable, who: AnyCombatant, condition: Condition, style: Style = "line"
) -> None:
    """Give a condition. It replaces one of the same name, but keeps the longer duration."""
    held = find_named(who.profile.conditions, condition.name)
    if held is None and len(who.profile.conditions) >= CONDITION_LIMIT:
        raise Refusal(say("refused.too_many_conditions", who=who.ref, limit=CONDITION_LIMIT))
    if held and _end_of(table.fight, held) > _end_of(table.fight, condition):
        duration = held.model_dump(include={"until", "last_round", "anchor", "anchor_has_begun"})
        condition = condition.patched(duration)
    others = [each for each in who.profile.conditions if each is not held]
    _set_conditions(table, who, (*others, condition))
    if table.keeps_log:
        line = say("log.condition", who=who.ref, name=condition.name)
        table.note(line, *describe(condition), style=style)


def lift(table: AnyTable, who: AnyCombatant, condition: Condition) -> None:
    kept = tuple(each for each in who.profile.conditions if each != condition)
    _set_conditions(table, who, kept)
    if table.keeps_log:
        table.note(say("log.condition_ends", who=who.ref, name=condition.name))


def turn_begins(table: AnyTable, anchor: str) -> None:
    if not _anyone_has_one(table.fight):
        return
    if table.fight[anchor].profile.conditions:
        _harm_and_heal(table, table.fight[anchor])
    _expire(table, lambda c: c.until == "turn_start" and c.anchor == anchor)
    for who in table.fight.combatants.values():
        held = who.profile.conditions
        if held and any(condition.anchor == anchor for condition in held):
            marked = tuple(
                c.patched({"anchor_has_begun": True}) if c.anchor == anchor else c
                for c in who.profile.conditions
            )
            _set_conditions(table, who, marked)


def turn_ends(table: AnyTable, anchor: str) -> None:
    if _anyone_has_one(table.fight):
        _expire(table, lambda c: c.anchor == anchor and c.anchor_has_begun)


def round_ends(table: AnyTable) -> None:
    """End the conditions whose last round this is, and those tied to someone who has no turn."""
    turn = table.fight.turn
    _expire(table, lambda c: c.last_round is not None and c.last_round <= turn.round)
    _expire(table, lambda c: c.anchor is not None and c.anchor not in turn.order)


def describe(condition: Condition) -> list[Text]:
    """List its duration, its effects, and whether the GM has shown or hidden it."""
    parts: list[Text] = []
    if condition.last_round is not None:
        parts.append(say("condition.until_round", round=condition.last_round))
    elif condition.anchor is not None:
        parts.append(say(f"condition.until_{condition.until}", who=Who(condition.anchor)))
    for kind, value in condition.modifiers:
        if value:
            parts.append(say("condition.modifier", kind=say(f"modifier.{kind}"), value=value))
    if condition.harm or condition.heal:
        key = "condition.harms" if condition.harm else "condition.heals"
        parts.append(say(key, dice=condition.harm or condition.heal))
    if condition.public is not None:
        parts.append(say("visibility.public" if condition.public else "visibility.secret"))
    return parts


def badge_text(fight: AnyFight, condition: Condition) -> Message | str:
    if condition.last_round is not None:
        left = condition.last_round - max(1, fight.turn.round) + 1
        return say("condition.badge_rounds", name=condition.name, count=left)
    if condition.anchor is not None:
        return say("condition.badge_turn", name=condition.name, who=Who(condition.anchor))
    return condition.name


def _harm_and_heal(table: AnyTable, who: AnyCombatant) -> None:
    """His conditions act once a round, as his turn begins. One who is out has no turn."""
    held, number = acting(who), table.fight.turn.round
    if not held or who.status.out or who.profile.hazard or who.status.conditions_acted == number:
        return
    table.change_part(who, "status", {"conditions_acted": number})
    rolls = {c: roll_for(who, CONDITION_ROLL + c.name, parse(c.harm or c.heal)) for c in held}
    table.ask_together([roll for roll in rolls.values() if roll.dice.count])
    for condition, roll in rolls.items():
        outcome = table.roll(roll) if roll.dice.count else roll.dice.read(())
        if table.keeps_log:
            _note_effect(table, who, condition, outcome)
        if outcome.total > 0 and condition.harm:
            harm = Harm(outcome.total, condition.kind, armour=False, improvised=False)
            table.ruleset.harm(table, who, harm)
        elif outcome.total > 0:
            table.ruleset.heal(table, who, outcome.total, condition.kind)


def _note_effect(
    table: AnyTable, who: AnyCombatant, condition: Condition, outcome: Outcome
) -> None:
    key = "log.public_condition_acts" if is_public(who, condition) else "log.condition_acts"
    dice = say("change.value", field=condition.harm or condition.heal, value=Sum(outcome.terms))
    table.note(
        say(key, who=who.ref, name=condition.name),
        dice if outcome.dice else None,
        throws=[Throw(condition.name, outcome.dice, outcome.total)] if outcome.dice else [],
    )


def _end_of(fight: AnyFight, condition: Condition) -> tuple[float, float]:
    """Find the round in which a condition will end, and the place in today's order."""
    turn, this_round = fight.turn, max(1, fight.turn.round)
    if condition.anchor is None:
        return condition.last_round or inf, inf
    if condition.anchor not in turn.order:
        return this_round, len(turn.order)
    passed = condition.anchor in (turn.active, *turn.group, *turn.acted)
    number = this_round + 1 if passed and not condition.anchor_has_begun else this_round
    return number, turn.order.index(condition.anchor) + (
        0.5 if condition.until == "turn_end" else 0
    )


def _set_conditions(table: AnyTable, who: AnyCombatant, held: tuple[Condition, ...]) -> None:
    table.change_part(who, "profile", {"conditions": held})


def _anyone_has_one(fight: AnyFight) -> bool:
    return any(map(_CONDITIONS_OF, fight.combatants.values()))


def _expire(table: AnyTable, over: Callable[[Condition], bool]) -> None:
    for who in table.fight.combatants.values():
        for condition in who.profile.conditions:
            if over(condition):
                lift(table, who, condition)
