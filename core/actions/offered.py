"""The GM's own actions, as the action bar offers them in every game."""

from dataclasses import replace
from typing import get_args

from escarmouche.core.messages import say
from escarmouche.core.offers import Bar, Field, Offer, Option
from escarmouche.core.ruleset import Ruleset
from escarmouche.core.state import AnyFight, Duration, RollKind

_TARGETS = Field("targets", "targets", say("field.targets"))
_NOTE = Offer(
    "offer.note", "note", fields=(Field("text", "text", say("field.note"), "", typed_first=True),)
)


def full_bar(ruleset: Ruleset, fight: AnyFight, actor: str | None) -> Bar:
    """What the game offers this combatant, followed by what the GM can do at any time."""
    offers = [_harm(ruleset), _condition(fight), _NOTE] if fight.combatants else [_NOTE]
    who = fight.combatants.get(actor or "")
    if fight.running:
        bar = ruleset.display.bar(fight, who)
        decided = len({who.profile.side for who in fight.standing}) < 2
        offers.append(Offer("offer.end", "end", main=decided))
    elif fight.turn.ended:
        bar = Bar(say("hint.ended"))
        offers.append(Offer("offer.resume", "resume"))
    elif fight.standing and ruleset.display.before_start:
        bar = ruleset.display.before_start(fight, who)
    else:
        bar = Bar(say("hint.start" if fight.combatants else "hint.empty"))
    if not bar.offers:
        offers = [replace(offer, main=offer.main or offer.do != "end") for offer in offers]
    default = bar.offers[0].name if bar.offers and bar.default is None else bar.default
    return replace(bar, offers=(*bar.offers, *offers), default=default)


def _harm(ruleset: Ruleset) -> Offer:
    fields = [
        _TARGETS,
        Field("amount", "number", say("field.amount"), 1, low=1, high=9999, typed_first=True),
    ]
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
        Field("name", "text", say("field.condition"), "", typed_first=True),
        _TARGETS,
        Field("until", "pick", say("field.duration"), "removed", durations),
        Field("rounds", "number", say("field.rounds"), 1, low=1, when=("until", ("rounds",))),
        Field("anchor", "pick", say("field.anchor"), anchor, anchors, when=on_a_turn),
        *(Field(kind, "number", say(f"modifier.{kind}"), 0) for kind in get_args(RollKind)),
    )
    return Offer("offer.condition", "condition", fields=fields)
