"""Improvised spells, whose effect the GM enters. Each game adds the effects that harm or heal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated

import pydantic

from escarmouche.core.common_rules import amounts, conditions, turns
from escarmouche.core.common_rules.amounts import PositiveOrDice, amount_field
from escarmouche.core.fight.commands import ActorForm, Ref
from escarmouche.core.fight.events import Throw
from escarmouche.core.fight.offers import Field, options_of
from escarmouche.core.fight.state import AnyCombatant, AnyFight
from escarmouche.core.table.table import AnyTable
from escarmouche.core.validation.models import Name, Whole, find_named, validated
from escarmouche.core.words.messages import Refusal, Text, Who, say


class SpellForm(ActorForm):
    name: Name
    effect: str = "note"
    target: Ref | None = None
    amount: PositiveOrDice = 1
    armour: bool = True
    rounds: Annotated[Whole, pydantic.Field(ge=0, le=99)] = 0
    #: Whether the spell also becomes an ability of its caster's sheet.
    keep: bool = False


def target_of(fight: AnyFight, form: SpellForm) -> AnyCombatant | None:
    if form.target is None and form.effect != "note":
        raise Refusal(say("invalid.missing"), field=("target",))
    if form.target and form.effect != "note":
        turns.require_no_hazard(fight[form.target])
    return fight[form.target] if form.target else None


def amount_of(table: AnyTable, form: SpellForm, target: AnyCombatant) -> int:
    """Find how much the spell harms or heals. Its caster rolls it if it is dice."""
    return amounts.resolve(table, form.amount, target.id, roller=form.actor)


def finish(
    table: AnyTable, form: SpellForm, details: Iterable[Text], throws: Sequence[Throw] = ()
) -> None:
    """Log the spell, and give its condition if that is its effect."""
    line = say("log.spell", actor=Who(form.actor), name=form.name)
    if form.target:
        line = say("log.spell_on", **line.args, target=Who(form.target))
    table.note(line, *details, throws=throws)
    if form.target and form.effect == "condition":
        condition = conditions.lasting(table.fight, form.name, form.rounds)
        conditions.inflict(table, table.fight[form.target], condition)


def keep_on_sheet(table: AnyTable, form: SpellForm, **effect: object) -> None:
    """Add the spell to its caster's abilities, in place of one of the same name."""
    who, ability = table.fight[form.actor], {"name": form.name, **effect}
    if form.effect == "condition":
        ability["condition"] = {"name": form.name, "rounds": form.rounds or None}
    old = find_named(who.sheet.abilities, form.name)
    kept = [ability if each is old else each for each in who.sheet.abilities]
    try:
        sheet = validated(
            type(who.sheet), {**dict(who.sheet), "abilities": kept if old else [*kept, ability]}
        )
    except Refusal as refusal:
        raise Refusal(refusal.reason, field=("keep",)) from None
    table.change_part(who, "sheet", {"abilities": sheet.abilities})
    table.note(say("log.spell_kept", actor=who.ref, name=form.name), style="gm")


def spell_fields(
    game: str, sized: tuple[str, ...], harmful: str, *of_harm: Field
) -> tuple[Field, ...]:
    """List a spell's controls, after its name. `sized` are the effects that have an amount."""
    aimed = (*sized, "condition")
    return (
        Field("effect", options=options_of(("note", *aimed), f"{game}.effect")),
        Field("target", when=("effect", aimed), friendly=True),
        replace(amount_field(), when=("effect", sized)),
        *of_harm,
        Field("armour", when=("effect", (harmful,))),
        Field("rounds", say("field.lasts"), when=("effect", ("condition",))),
    )


NAME_FIELD = Field("name", say("field.spell"), typed_first=True)
KEEP_FIELD = Field("keep")
