"""What the GM does at any time: corrections, harm, conditions, notes and free rolls."""

from typing import Annotated, Any

from pydantic import Field

from escarmouche.core.common_rules import amounts, conditions, counters, fates, kinds, turns
from escarmouche.core.common_rules.actions.changes import note_changes, with_changes
from escarmouche.core.common_rules.amounts import GM, PositiveOrDice
from escarmouche.core.dice.notation import Notation, parse
from escarmouche.core.fight.commands import ActorForm, Form, Ref, TargetsForm
from escarmouche.core.fight.events import Throw
from escarmouche.core.fight.questions import Key, Roll
from escarmouche.core.fight.state import GivenFate
from escarmouche.core.fight.table_rules import ConditionTerms
from escarmouche.core.table.action import action, by_name
from escarmouche.core.table.ruleset import Correction, Harm
from escarmouche.core.table.table import AnyTable
from escarmouche.core.validation.models import (
    Amount,
    Label,
    Name,
    Positive,
    Sentence,
    find_named,
    unknown,
)
from escarmouche.core.words.messages import Refusal, Sum, Who, say


class Correct(ActorForm):
    values: Annotated[dict[str, Any], Field(min_length=1)]


@action("set", Correct)
def correct(table: AnyTable, form: Correct) -> None:
    ruleset, who = table.ruleset, table.fight[form.actor]
    model, stored = ruleset.correctable or ruleset.status, dict(who.status)
    known = {**ruleset.display.status(table.fight, who), **stored}
    before = model.model_construct(**{name: known[name] for name in model.model_fields})
    after = with_changes(before, form.values, "values")
    table.change_part(who, "status", {n: getattr(after, n) for n in form.values if n in stored})
    headline, gauge = say("log.corrected", who=who.ref), ruleset.main_field.removeprefix("max_")
    note_changes(table, headline, f"{ruleset.id}.status", before, after, main_field=gauge)
    ruleset.after_correction(table, who, Correction(before, after, form.values))
    if not who.status.out:
        fates.change(table, who, fate=None)
    if who.status.fate != stored["fate"]:
        ruleset.after_fate(table, who)


class GiveFate(TargetsForm):
    fate: GivenFate | None = None


@action("fate", GiveFate)
def give_fate(table: AnyTable, form: GiveFate) -> None:
    """Take them out of the fight for this reason. With no fate, bring them back."""
    for who in map(table.fight.__getitem__, form.targets):
        if form.fate:
            fates.give(table, who, form.fate)
        else:
            fates.lift(table, who)
    table.label = say(f"step.fates.{form.fate or 'lifted'}", names=tuple(map(Who, form.targets)))


class AmendWound(ActorForm):
    """Gives the wound at this line of the track a new severity, or removes it without one."""

    number: Positive
    severity: Amount | None = None


@action("wound", AmendWound)
def amend_wound(table: AnyTable, form: AmendWound) -> None:
    who = table.fight[form.actor]
    if form.number > len(table.ruleset.display.track(table.fight, who).blows):
        raise Refusal(say("refused.no_such_wound", who=who.ref), field=("number",))
    table.ruleset.amend_wound(table, who, form.number - 1, form.severity)


class ImproviseHarm(TargetsForm):
    amount: PositiveOrDice
    kind: Label = ""
    cause: Label = ""
    armour: bool = True


@action("harm", ImproviseHarm)
def harm(table: AnyTable, form: ImproviseHarm) -> None:
    _require_no_hazard(table, form)
    amount = amounts.resolve(table, form.amount, form.targets[0], cause=form.cause)
    for who in map(table.fight.__getitem__, form.targets if amount else ()):
        table.ruleset.harm(table, who, Harm(amount, form.kind, form.armour))


class Heal(TargetsForm):
    amount: PositiveOrDice
    kind: Label = ""
    cause: Label = ""


@action("heal", Heal)
def heal(table: AnyTable, form: Heal) -> None:
    kinds.require_heal_kind(table.ruleset, form.kind)
    _require_no_hazard(table, form)
    amount = amounts.resolve(table, form.amount, form.targets[0], cause=form.cause)
    for who in map(table.fight.__getitem__, form.targets):
        table.ruleset.heal(table, who, amount, form.kind)


class GiveCondition(TargetsForm, ConditionTerms):
    anchor: Ref | None = None


@action("condition", GiveCondition)
def give_condition(table: AnyTable, form: GiveCondition) -> None:
    """Give a condition. `until` counts the bearer's own turn, unless `anchor` names another."""
    if form.anchor and form.duration not in ("turn_start", "turn_end"):
        raise Refusal(say("refused.duration"), field=("anchor",))
    kinds.require_kind(table.ruleset, form)
    for who in map(table.fight.__getitem__, form.targets):
        condition = conditions.from_terms(table.fight, who, form, form.anchor)
        conditions.inflict(table, who, condition, "gm")
    table.label = say("step.condition", name=form.name)


class SetCounter(ActorForm):
    name: Name
    left: Amount


@action("counter", SetCounter)
def set_counter(table: AnyTable, form: SetCounter) -> None:
    who = table.fight[form.actor]
    try:
        counter = counters.named(who, form.name)
    except Refusal as refusal:
        raise refusal.under("name") from None
    if form.left > counter.max:
        raise Refusal(say("invalid.too_high", value=form.left, limit=counter.max), field=("left",))
    change = say(
        "change.from_to", field=counter.name, old=counters.left(who, counter), new=form.left
    )
    counters.set_left(table, who, counter, form.left)
    table.note(say("log.corrected", who=who.ref), change, style="gm")


class LiftCondition(ActorForm):
    name: Name


@action("lift", LiftCondition)
def lift_condition(table: AnyTable, form: LiftCondition) -> None:
    who = table.fight[form.actor]
    condition = find_named(who.profile.conditions, form.name)
    if condition is None:
        known = (each.name for each in who.profile.conditions)
        raise unknown("refused.unknown_condition", form.name, known).under("name")
    conditions.lift(table, who, condition)


class Note(Form):
    text: Sentence
    public: bool = False


@action("note", Note)
def note(table: AnyTable, form: Note) -> None:
    table.note(say("log.public_note" if form.public else "log.note", text=form.text), style="gm")


class FreeRoll(Form):
    dice: Notation


@action("roll", FreeRoll)
def free_roll(table: AnyTable, form: FreeRoll) -> None:
    outcome = table.roll(Roll(Key(GM, "roll"), parse(form.dice), "total", GM))
    table.note(
        say("log.free_roll", dice=form.dice, total=outcome.total),
        Sum(outcome.terms) if outcome.faces != (outcome.total,) else None,
        throws=[Throw(form.dice, outcome.dice, outcome.total)],
    )


def _require_no_hazard(table: AnyTable, form: TargetsForm) -> None:
    for who in form.targets:
        turns.require_no_hazard(table.fight[who])


ACTIONS = by_name(
    correct,
    set_counter,
    amend_wound,
    give_fate,
    harm,
    heal,
    give_condition,
    lift_condition,
    note,
    free_roll,
)
