"""Checks a table's formulas and a sheet's abilities against the game and the table's fields."""

from collections.abc import Iterable, Sequence

from escarmouche.core.common_rules import abilities, kinds
from escarmouche.core.dice.formula import Kind, parse_formula
from escarmouche.core.fight.state import AnyFight
from escarmouche.core.fight.table_rules import Ability, BaseOptions, BaseSheet, ExtraField
from escarmouche.core.table.formulas import Fields, Slot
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
    for name in options.formulas:
        if name not in slots:
            raise unknown("formula.unknown_slot", name, slots).under("formulas")
    for name, slot in slots.items():
        # The usual formulas of a template read fields that the GM may have removed.
        text = options.formulas.get(name, slot.usual_text(options) if ruleset.templates else None)
        try:
            if text is not None:
                slot.scope.parse(text, options.fields)
        except Refusal as refusal:
            raise refusal.under("formulas", name).at(slot.title) from None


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


def require_unread(ruleset: Ruleset, fight: AnyFight, after: BaseOptions) -> None:
    """Refuse options that remove a field that a rule or an ability of the fight reads."""
    kept = {extra.name for extra in after.fields}
    removed = [extra for extra in fight.options.fields if extra.name not in kept]
    require_unread_by_rules(((slot, slot.text(after)) for slot in ruleset.slots), removed)
    sheets = ((who.ref, who.sheet) for who in fight.combatants.values())
    require_unread_by_abilities(sheets, removed)


def require_unread_by_rules(
    formulas: Iterable[tuple[Slot, str]], removed: Sequence[ExtraField]
) -> None:
    for slot, text in formulas if removed else ():
        if field := field_read(text, slot.scope.kind, removed):
            reason = say("games.field_in_rule", name=field.title, rule=slot.title)
            raise Refusal(reason, field=("fields",))


def require_unread_by_abilities(
    sheets: Iterable[tuple[Text, BaseSheet]], removed: Sequence[ExtraField]
) -> None:
    """Each sheet comes with the name of its owner."""
    for who, sheet in sheets if removed else ():
        for ability in sheet.abilities:
            for text in (ability.roll, ability.goal, ability.harm, ability.heal):
                if field := field_read(text, "roll", removed):
                    args = {"name": field.title, "who": who, "ability": ability.name}
                    raise Refusal(say("formula.field_in_use", **args), field=("fields",))


def field_read(text: str, kind: Kind, fields: Sequence[ExtraField]) -> ExtraField | None:
    """Find one of these fields in a formula. One that cannot be read reads none."""
    try:
        names = parse_formula(text, kind, None).names
    except Refusal:
        return None
    read = {folded(name).removeprefix("target.") for name in names}
    return next((extra for extra in fields if folded(extra.name) in read), None)
