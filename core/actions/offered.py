"""The GM's own actions, as the action bar offers them in every game."""

from typing import get_args

from escarmouche.core.messages import say
from escarmouche.core.offers import Field, Offer, Option
from escarmouche.core.ruleset import Ruleset
from escarmouche.core.state import AnyFight, Duration, RollKind

_TARGETS = Field("targets", "targets", say("field.targets"))


def gm_offers(ruleset: Ruleset, fight: AnyFight) -> tuple[Offer, ...]:
    note = Offer("offer.note", "note", fields=(Field("text", "text", say("field.note"), ""),))
    return (_harm(ruleset), _condition(fight), note) if fight.combatants else (note,)


def _harm(ruleset: Ruleset) -> Offer:
    fields = [_TARGETS, Field("amount", "number", say("field.amount"), 1, low=1, high=9999)]
    if kinds := ruleset.display.harm_kinds:
        label = say(f"{ruleset.id}.field.harm_kind")
        free = ruleset.display.free_harm_kind
        fields.append(Field("kind", "text" if free else "pick", label, kinds[0].value, kinds))
    fields.append(Field("armour", "flag", say("field.armour"), True))
    return Offer("offer.harm", "harm", fields=tuple(fields))


def _condition(fight: AnyFight) -> Offer:
    durations = tuple(Option(each, say(f"duration.{each}")) for each in get_args(Duration))
    anchors = tuple(Option(who.id, who.ref) for who in fight.combatants.values())
    anchor = fight.turn.active or anchors[0].value
    on_a_turn = ("until", ("turn_start", "turn_end"))
    fields = (
        Field("name", "text", say("field.condition"), ""),
        _TARGETS,
        Field("until", "pick", say("field.duration"), "removed", durations),
        Field("rounds", "number", say("field.rounds"), 1, low=1, when=("until", ("rounds",))),
        Field("anchor", "pick", say("field.anchor"), anchor, anchors, when=on_a_turn),
        *(Field(kind, "number", say(f"modifier.{kind}"), 0) for kind in get_args(RollKind)),
    )
    return Offer("offer.condition", "condition", fields=fields)
