"""What a player can do from his phone: the offers and the fields that his game lists."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from escarmouche.core.common_rules.actions.offered import full_bar
from escarmouche.core.fight.commands import Command
from escarmouche.core.fight.offers import Bar, Field, Offer, Option
from escarmouche.core.fight.state import AnyCombatant, AnyFight
from escarmouche.core.players.lines import LineReader
from escarmouche.core.records import record
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.words.messages import Refusal, Text, say

_ABILITY_FIELDS = ("targets",)


@record
class PublicField:
    """A control of an offer. `kind` is `one`, `several`, `flag` or `text`.

    `when` names another field, and the values for which this one applies.
    """

    name: str
    label: Text
    kind: str
    options: tuple[Option, ...]
    default: object
    optional: bool
    when: tuple[str, tuple[str, ...]] | None


@record
class PublicOffer:
    name: str
    title: Text
    #: What is left of the counter that it spends.
    left: Text
    fields: tuple[PublicField, ...]


@record
class PublicActions:
    """What he can pick now, and what he has declared. `budget` is the actions left, and in all."""

    declaring: bool
    budget: tuple[int, int] | None
    offers: tuple[PublicOffer, ...]
    plans: tuple[Text, ...]


class PlayerActions:
    """One character's offers at one moment. It reads what his phone sends back."""

    def __init__(
        self, ruleset: Ruleset, fight: AnyFight, reader: LineReader, who: AnyCombatant
    ) -> None:
        self._rules, self._fight, self._reader, self._who = ruleset.public, fight, reader, who
        declaring = self._rules.declaring
        self.declaring = bool(declaring and fight.running and fight.turn.phase == declaring.phase)
        able = not (who.status.out or who.profile.reserve or fight.is_surprised(who))
        his_moment = able and (self.declaring or fight.active is who)
        self.bar = full_bar(ruleset, fight, who.id) if his_moment else Bar("")
        spent = self.bar.budget is not None and not self.bar.budget[0]
        self._offers = {} if spent else {o.name: o for o in self.bar.offers if self._is_his(o)}

    def public(self) -> PublicActions | None:
        if self.bar.actor is None:
            return None
        offers = (
            PublicOffer(offer.name, offer.title, offer.left, tuple(self._public_fields(offer)))
            for offer in self._offers.values()
        )
        plans = tuple(self._reader.text(plan.label) for plan in self.bar.plans)
        return PublicActions(self.declaring, self.bar.budget, tuple(offers), plans)

    def read(self, name: str, sent: Mapping[str, object]) -> dict[str, Any]:
        """Turn the values that a phone sends into an offer's. Refuse any that it was not shown."""
        if name not in self._offers:
            raise Refusal(say("phone.refused.late"))
        offer = self._offers[name]
        values: dict[str, Any] = {}
        for field, shown in zip(self._fields(offer), self._public_fields(offer), strict=True):
            value = sent.get(field.name, shown.default)
            if field.applies(values):
                values[field.name] = self._value(field, shown, value)
        return values

    def declaration(self, name: str, values: Mapping[str, Any]) -> Command:
        """Make the command of a declaration. It is his alone, even if he is one of a group."""
        offer = self._offers[name]
        alone = {field.name: (self._who.id,) for field in offer.fields if field.preselects}
        return offer.command({**values, **alone})

    def summary(self, name: str, values: Mapping[str, Any]) -> tuple[Text, ...]:
        """Say in a few words what he has asked to do."""
        if (offer := self._offers.get(name)) is None:
            return ()
        in_sight = self._reader.in_sight
        named: list[str] = []
        for field in offer.fields:
            if field.follows_cards and (value := values.get(field.name)):
                named += [value] if isinstance(value, str) else value
        return offer.title, *(in_sight[who].name for who in named if who in in_sight)

    def _is_his(self, offer: Offer) -> bool:
        declaring = self._rules.declaring
        is_declaration = declaring is not None and offer.do == declaring.action
        listed = bool(offer.label) or offer.name in self._rules.offers
        return listed and is_declaration == self.declaring

    def _fields(self, offer: Offer) -> list[Field]:
        names = _ABILITY_FIELDS if offer.label else self._rules.offers[offer.name]
        return [field for field in offer.fields if field.name in names]

    def _public_fields(self, offer: Offer) -> Iterator[PublicField]:
        text = self._reader.text
        for field in self._fields(offer):
            kind: str = field.kind
            options: tuple[Option, ...] = ()
            default = field.default
            if field.follows_cards:
                kind, default = "one" if field.kind == "target" else "several", None
                options = tuple(self._targets(field))
            elif field.kind == "pick":
                kind = "one"
                options = tuple(replace(each, label=text(each.label)) for each in field.options)
            default = self._as_declared(offer, field, options) or default
            label = text(field.label)
            yield PublicField(field.name, label, kind, options, default, field.optional, field.when)

    def _as_declared(self, offer: Offer, field: Field, options: tuple[Option, ...]) -> object:
        """On his turn, give the value that he declared for a field, if he can still pick it."""
        plan = next((each for each in self.bar.plans if each.offer == offer.name), None)
        if plan is None or self.declaring:
            return None
        value = plan.values.get(field.name)
        if field.kind == "target":
            seen = self._reader.in_sight.get(value or "")
            value = seen.handle if seen else None
        return value if any(value == each.value for each in options) else None

    def _targets(self, field: Field) -> Iterator[Option]:
        """List those in sight, with his opponents first unless the action is for a friend."""
        in_sight, fight = self._reader.in_sight, self._fight
        own_side = in_sight[self._who.id].side
        able = [who for who in in_sight if not fight[who].profile.hazard]
        if not field.friendly:
            able = [who for who in able if who != self._who.id and not fight[who].status.out]
        able.sort(key=lambda who: (in_sight[who].side == own_side) != field.friendly)
        return (Option(in_sight[who].handle, in_sight[who].name) for who in able)

    def _value(self, field: Field, shown: PublicField, value: object) -> object:
        if shown.kind == "flag":
            return value is True
        if shown.kind == "text":
            return value if isinstance(value, str) else ""
        picked = value if isinstance(value, list) and shown.kind == "several" else [value]
        if field.optional and value in (None, []):
            return None
        allowed = [option.value for option in shown.options]
        if not picked or any(each not in allowed for each in picked):
            raise Refusal(say("phone.refused.choose", label=shown.label))
        if not field.follows_cards:
            return value
        ids = {identity.handle: who for who, identity in self._reader.in_sight.items()}
        chosen = tuple(dict.fromkeys(ids[str(each)] for each in picked))
        return chosen[0] if shown.kind == "one" else chosen
