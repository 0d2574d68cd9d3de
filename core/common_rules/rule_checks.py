"""Checks a table's formulas and a sheet's abilities against the game and the table's fields."""

from collections.abc import Collection

from escarmouche.core.common_rules import abilities, kinds
from escarmouche.core.dice.formula import parse_formula
from escarmouche.core.fight.state import AnyFight
from escarmouche.core.fight.table_rules import Ability, BaseOptions, BaseSheet
from escarmouche.core.table.formulas import Fields
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.validation.models import folded, unknown
from escarmouche.core.words.messages import Refusal, Text, say


def taken_names(ruleset: Ruleset) -> set[str]:
    """List the names that an extra field cannot have in this game."""
    given = (name for slot in ruleset.slots for name in slot.scope.given)
    return {"target", "weapon", "roll", *ruleset.numbers.own, *given}


def check_options(ruleset: Ruleset, options: BaseOptions) -> None:
    """Refuse a field whose name is taken, or a formula that cannot be read. It names the rule."""
    slots = {slot.name: slot for slot in ruleset.slots}
    taken = taken_names(ruleset)
    for index, extra in enumerate(options.fields):
        if folded(extra.name) in taken:
            reason = say("formula.field_name_taken", name=extra.name)
            raise Refusal(reason, field=("fields", index, "name"))
        taken.add(folded(extra.name))
    for name, text in options.formulas.items():
        if name not in slots:
            raise unknown("formula.unknown_slot", name, slots).under("formulas")
        try:
            slots[name].scope.parse(text, options.fields)
        except Refusal as refusal:
            raise refusal.under("formulas", name).at(slots[name].title) from None


def check_sheet(
    ruleset: Ruleset, options: BaseOptions, sheet: BaseSheet, before: BaseSheet | None = None
) -> None:
    """Refuse a sheet that names what this table lacks. What it held `before` is let through."""
    known = [extra.name for extra in options.fields]
    for name in sheet.extra:
        if name not in known and not (before and name in before.extra):
            raise unknown("formula.unknown_field", name, known).under("extra")
    for index, ability in enumerate(sheet.abilities):
        if not (before and ability in before.abilities):
            try:
                check_ability(ruleset, options.fields, ability)
            except Refusal as refusal:
                raise refusal.under("abilities", index) from None


def check_ability(ruleset: Ruleset, fields: Fields, ability: Ability) -> None:
    for part, scope in abilities.scopes(ruleset.numbers).items():
        try:
            if text := getattr(ability, part):
                scope.parse(text, fields)
        except Refusal as refusal:
            raise refusal.under(part) from None
    kinds.require_kind(ruleset, ability)
    if ability.condition:
        try:
            kinds.require_kind(ruleset, ability.condition)
        except Refusal as refusal:
            raise refusal.under("condition") from None


def require_unread(fight: AnyFight, removed: Collection[str]) -> None:
    """Refuse to remove a field that an ability reads."""
    wanted = {folded(name): name for name in removed}
    for who in fight.combatants.values() if wanted else ():
        for ability in who.sheet.abilities:
            for text in filter(None, (ability.roll, ability.goal, ability.harm, ability.heal)):
                for name in parse_formula(text, "roll", None).names:
                    if field := wanted.get(folded(name).removeprefix("target.")):
                        args: dict[str, Text] = {"who": who.ref, "ability": ability.name}
                        raise Refusal(
                            say("formula.field_in_use", name=field, **args), field=("fields",)
                        )
