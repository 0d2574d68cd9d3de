"""The controls for the arguments of a past action, from its offer or else from its form."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any, Literal, get_args, get_origin

from escarmouche.core.common_rules.actions import SHARED_ACTIONS, corrections, flow, roster
from escarmouche.core.common_rules.actions.offered import full_bar
from escarmouche.core.fight.commands import Arguments, Command
from escarmouche.core.fight.display import side_name
from escarmouche.core.fight.form_fields import completed
from escarmouche.core.fight.offers import Field, Offer, Option, options_of
from escarmouche.core.fight.state import FOES, PARTY, AnyFight
from escarmouche.core.table.action import offers_to
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.validation.models import bare_type
from escarmouche.core.words.catalogue import catalogue
from escarmouche.core.words.messages import say

_SIDES = tuple(Option(side, side_name(side)) for side in (PARTY, FOES))


def fields_of(ruleset: Ruleset, fight: AnyFight, command: Command) -> tuple[Field, ...]:
    """List the controls of a command that was played on this fight.

    A value inside another is named by its path, such as `values.hp` or `combatants.0.count`.
    """
    action = ruleset.actions.get(command.do) or SHARED_ACTIONS.get(command.do)
    if action is None:
        return ()
    for offer in _offers(ruleset, fight, command):
        fixed = offer.fixed.items()
        if offer.do == command.do and all(_same(command.args.get(k), v) for k, v in fixed):
            return offer.fields
    return tuple(_form_fields(ruleset, fight, command.do, action.form, command.args, "", ""))


def spelt_out(command: Command) -> Command:
    """Write what a script may leave implied: a condition that has `rounds` lasts some rounds."""
    if command.do == corrections.give_condition.name and command.args.get("rounds"):
        return replace(command, args=Arguments({**command.args, "until": "rounds"}))
    return command


def values_of(fields: tuple[Field, ...], command: Command) -> dict[str, Any]:
    """Read what each control shows. An argument that was left out shows its default."""
    return {field.name: _shown(field, _read(command.args, field.name)) for field in fields}


def shown_fields(fields: tuple[Field, ...], command: Command) -> list[Field]:
    return Offer("", command.do, fields=fields).shown_fields(values_of(fields, command))


def with_value(
    fields: tuple[Field, ...], command: Command, name: str, value: Any, original: Command
) -> Command:
    """Change an argument. Those that depend on it, as a range on a weapon, come and go.

    One that comes back has the value that it had in the `original` command.
    """
    args = deepcopy(dict(command.args))
    field = next(each for each in fields if each.name == name)
    is_left_out = field.optional and not value and field.kind != "targets"
    _write(args, name, None if is_left_out else value)
    changed = replace(command, args=Arguments(args))
    before, after = shown_fields(fields, command), shown_fields(fields, changed)
    for each in fields:
        if each in before and each not in after:
            args.pop(each.name, None)
        elif each in after and each not in before and not each.follows_cards:
            default = each.default or None if each.optional else each.default
            was_shown = each in shown_fields(fields, original)
            args[each.name] = original.args.get(each.name, default) if was_shown else default
    return changed


def _offers(ruleset: Ruleset, fight: AnyFight, command: Command) -> Iterator[Offer]:
    actor = fight.combatants.get(command.args.get("actor") or "")
    if actor:
        yield from full_bar(ruleset, fight, actor.id).offers
    yield from full_bar(ruleset, fight, None).offers
    # A script, or a GM who overrules, can play what the bar did not offer at that moment.
    if actor and command.do in ruleset.actions:
        yield from offers_to(actor, fight, ruleset.id, [ruleset.actions[command.do]])


def _same(stored: Any, fixed: Any) -> bool:
    return bool(stored == (list(fixed) if isinstance(fixed, tuple) else fixed))


def _form_fields(
    ruleset: Ruleset,
    fight: AnyFight,
    do: str,
    model: Any,
    values: Mapping[str, Any],
    path: str,
    prefix: str,
) -> Iterator[Field]:
    """Make a control for each value that has a label. `prefix` is where its words are."""
    for name, value in values.items():
        info = model.model_fields.get(name)
        if info is None:
            continue
        if name == "extra" and model is ruleset.sheet:
            yield from _extra_fields(fight, value, f"{path}{name}.")
            continue
        if inner := _inner_model(ruleset, do, name):
            parts = enumerate(value) if isinstance(value, list) else [(None, value or {})]
            for number, part in parts:
                place = f"{path}{name}." if number is None else f"{path}{name}.{number}."
                yield from _form_fields(ruleset, fight, do, inner[0], part, place, inner[1])
            continue
        field = completed(Field(name, options=_options(name, info.annotation, prefix)), model)
        label = _label(ruleset, name, prefix)
        # In an edit, None means that the value was left alone.
        untouched = value is None and not field.follows_cards and field.kind != "number"
        if label and not untouched and (field.follows_cards or not isinstance(value, list | dict)):
            kind = "text" if name == "side" else field.kind
            default = field.default if value is not None else None
            yield replace(field, name=path + name, label=say(label), kind=kind, default=default)


def _extra_fields(fight: AnyFight, values: Mapping[str, int], path: str) -> Iterator[Field]:
    """Make a control for each of the table's fields to which a sheet gives a value."""
    for extra in fight.options.fields:
        if extra.name in values:
            yield Field(path + extra.name, extra.title, extra.default, kind="number")


def _inner_model(ruleset: Ruleset, do: str, name: str) -> tuple[Any, str] | None:
    """Find the model of an argument that holds several values, and the prefix of its words."""
    if name == "sheet":
        return ruleset.sheet, f"{ruleset.id}.sheet"
    status = ruleset.correctable or ruleset.status
    models = {
        (corrections.correct.name, "values"): (status, f"{ruleset.id}.status"),
        (flow.set_options.name, "values"): (ruleset.options, f"{ruleset.id}.option"),
        (roster.mark.name, "values"): (roster.EditCombatant, ""),
        (roster.muster.name, "combatants"): (roster.Recruit, ""),
    }
    return models.get((do, name))


def _label(ruleset: Ruleset, name: str, prefix: str) -> str | None:
    keys = [
        f"{prefix}.{name}.label",
        f"amending.field.{name}",
        f"profile.{name}.label",
        f"{ruleset.id}.field.{name}",
        f"field.{name}",
    ]
    # A portrait is a picture, and both languages have the same keys.
    known = (key for key in keys if name != "portrait" and key in catalogue("en"))
    return next(known, None)


def _options(name: str, annotation: Any, prefix: str) -> tuple[Option, ...]:
    kind = bare_type(annotation)
    if get_origin(kind) is not Literal:
        return _SIDES if name == "side" else ()
    words = f"{prefix}.{name}" if prefix else name
    known = all(f"{words}.{value}" in catalogue("en") for value in get_args(kind))
    return options_of(get_args(kind), words) if known else ()


def _shown(field: Field, stored: Any) -> Any:
    if field.follows_cards:
        return stored
    if stored is None:
        return "" if field.optional else field.default
    if field.kind == "pick":
        return str(stored).lower() if isinstance(stored, bool) else str(stored)
    return int(stored) if isinstance(stored, float) and stored.is_integer() else stored


def _read(args: Any, path: str) -> Any:
    for part in path.split("."):
        args = args[int(part)] if isinstance(args, list) else args.get(part)
    return args


def _write(args: dict[str, Any], path: str, value: Any) -> None:
    above, _, name = path.rpartition(".")
    (_read(args, above) if above else args)[name] = value
