"""The GM's offer to give a condition, and the conditions that it offers again."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, get_args

from escarmouche.core.common_rules.actions import corrections
from escarmouche.core.fight.events import Changed, Event
from escarmouche.core.fight.offers import Field, Offer, Option, options_of
from escarmouche.core.fight.state import AnyFight, Condition, RollKind
from escarmouche.core.fight.table_rules import Duration
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.words.messages import Who, say

CONDITION_OFFER = "offer.condition"
#: How many of the latest conditions are offered again.
_MOST_USED = 30
_VISIBILITIES = (
    Option("", say("visibility.usual")),
    Option("true", say("visibility.public")),
    Option("false", say("visibility.secret")),
)

#: The values of the offer's fields, by the name of the condition.
Used = Mapping[str, Mapping[str, Any]]


def condition_offer(ruleset: Ruleset, fight: AnyFight) -> Offer:
    offer = _offer_among(ruleset, tuple(fight.combatants))
    fields = (
        replace(each, default=fight.turn.active or each.default) if each.name == "anchor" else each
        for each in offer.fields
    )
    return replace(offer, fields=tuple(fields))


@lru_cache(maxsize=8)
def _offer_among(ruleset: Ruleset, combatants: tuple[str, ...]) -> Offer:
    anchors = tuple(Option(who, Who(who)) for who in combatants)
    on_a_turn = ("until", ("turn_start", "turn_end"))
    fields = (
        Field("name", say("field.condition"), typed_first=True),
        Field("targets", hazards=True),
        Field("until", say("field.duration"), options=options_of(get_args(Duration), "duration")),
        Field("rounds", when=("until", ("rounds",))),
        Field("anchor", options=anchors, when=on_a_turn),
        *(replace(each, folded=True) for each in _effect_fields(ruleset)),
    )
    return corrections.give_condition.offer(CONDITION_OFFER, fields)


def with_used(offer: Offer, used: Used) -> Offer:
    """Have the name field suggest these conditions, and fill in their settings."""
    name, *others = offer.fields
    options = tuple(Option(each, each) for each in used)
    return replace(offer, fields=(replace(name, options=options, presets=used), *others))


def used_conditions(events: Iterable[Event]) -> Used:
    """Find the conditions that these events have given, the latest first, as last given."""
    used: dict[str, Mapping[str, Any]] = {}
    held: dict[str | None, list[Condition]] = {}
    number = 1
    for event in events:
        if not isinstance(event, Changed):
            continue
        if event.part == "turn":
            number = max(1, event.values.get("round", number))
        elif event.part == "profile" and "conditions" in event.values:
            stored = map(Condition.model_validate, event.values["conditions"])
            now = [each.patched({"anchor_has_begun": False}) for each in stored]
            for given in (each for each in now if each not in held.get(event.who, ())):
                used.pop(given.name.casefold(), None)
                used[given.name.casefold()] = _settings(given, number)
            held[event.who] = now
    return {each["name"]: each for each in list(reversed(used.values()))[:_MOST_USED]}


def _settings(condition: Condition, given_in_round: int) -> dict[str, Any]:
    values = {
        **condition.model_dump(include={"name", "until", "harm", "heal", "kind"}),
        **dict(condition.modifiers),
        "public": {None: "", True: "true", False: "false"}[condition.public],
    }
    if condition.last_round is not None:
        values["rounds"] = max(1, condition.last_round - given_in_round + 1)
    return values


def _effect_fields(ruleset: Ruleset) -> Iterator[Field]:
    display = ruleset.display
    yield from (Field(kind, say(f"modifier.{kind}")) for kind in get_args(RollKind))
    yield Field("harm", say("condition_offer.harm"), size="short")
    if kinds := (*display.harm_kinds, *display.ability_harm_kinds):
        label = say(f"{ruleset.id}.field.harm_kind")
        yield Field("kind", label, "", kinds, "text", needs="harm")
    yield Field("heal", say("condition_offer.heal"), size="short")
    if kinds := display.heal_kinds:
        yield Field("kind", say("field.effect"), "", kinds, "text", needs="heal")
    yield Field("public", options=_VISIBILITIES, optional=True)
