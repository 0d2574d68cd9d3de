"""A fight as a document in one language, which each export format then lays out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from escarmouche.core.actions.changes import worded
from escarmouche.core.cast import by_side, full_card
from escarmouche.core.catalogue import Catalogue
from escarmouche.core.display import side_name
from escarmouche.core.events import Noted
from escarmouche.core.history import History
from escarmouche.core.messages import Message, Text, say
from escarmouche.core.ruleset import Ruleset
from escarmouche.core.secrets import Veil, health, is_secret
from escarmouche.core.state import AnyCombatant, AnyFight
from escarmouche.core.validation import origin_of

Kind = Literal["title", "subtitle", "heading", "subheading", "line", "gm", "summary", "folded"]


@dataclass(frozen=True, slots=True)
class Block:
    """One paragraph of plain text, with the smaller line of sums under it."""

    kind: Kind
    text: str
    details: str = ""


class Reporter:
    """With a `veil`, it tells only what the players may know."""

    def __init__(
        self, ruleset: Ruleset, fight: AnyFight, words: Catalogue, veil: Veil | None = None
    ) -> None:
        self.veil = veil
        self.ruleset = ruleset
        self.fight = fight
        self.words = words

    def block(self, kind: Kind, text: Text, details: Iterable[Text] = ()) -> Block:
        render, names = self.words.render, (self.veil or self.fight).name_of
        return Block(kind, render(text, names), " · ".join(render(d, names) for d in details))

    def note(self, note: Noted) -> Block:
        kind: Kind = (
            "subheading" if note.style == "round" else "folded" if note.folded else note.style
        )
        block = self.block(kind, note.message, note.details)
        someone = self.words("secret.someone")
        if self.veil and block.text.startswith(someone):
            return replace(block, text=someone.capitalize() + block.text.removeprefix(someone))
        return block

    def header(self) -> Iterator[Block]:
        turn = self.fight.turn
        yield self.block("title", title_of(self.fight))
        moment = moment_of(turn.round, turn.ended)
        game = say(f"{self.ruleset.id}.name")
        yield self.block("subtitle", say("report.subtitle", game=game, moment=moment))

    def cast(self) -> Iterator[Block]:
        yield self.block("heading", say("report.cast"))
        everyone = self._known([*by_side(self.fight), *self.fight.gone.values()])
        for side in dict.fromkeys(who.profile.side for who in everyone):
            yield self.block("subheading", side_name(side))
            alike: dict[str, list[AnyCombatant]] = {}
            for who in everyone:
                if who.profile.side == side:
                    alike.setdefault(
                        who.sheet.model_dump_json() if self._open(who) else "", []
                    ).append(who)
            for group in alike.values():
                names = tuple(who.ref for who in group)
                figures = (
                    self.ruleset.display.summary(group[0].sheet) if self._open(group[0]) else ()
                )
                yield self.block("line", names, figures)

    def state(self) -> Iterator[Block]:
        present = self._known(by_side(self.fight))
        for side in dict.fromkeys(who.profile.side for who in present):
            yield self.block("subheading", side_name(side))
            for who in present:
                if who.profile.side == side:
                    word = [health(self.ruleset, self.fight, who)]
                    yield self.block(
                        "line", who.ref, self._state_of(who) if self._open(who) else word
                    )

    def _known(self, combatants: list[AnyCombatant]) -> list[AnyCombatant]:
        return [who for who in combatants if not (self.veil and is_secret(who))]

    def _open(self, who: AnyCombatant) -> bool:
        return self.veil is None or who.profile.player

    def options(self) -> Iterator[Block]:
        yield self.block("heading", say("report.options"))
        fields = self.ruleset.options.model_fields
        lines = worded(f"{self.ruleset.id}.option", self.fight.options, fields)
        for line, field in zip(lines, fields.values(), strict=True):
            origin = origin_of(field)
            yield self.block("line", line, [say(f"origin.{origin}")] if origin else [])

    def _state_of(self, who: AnyCombatant) -> Iterator[Text]:
        card = self.veil.card(who) if self.veil else full_card(self.ruleset, self.fight, who)
        yield from (gauge.text for gauge in (card.gauge, card.pips) if gauge)
        # Where a second gauge adds the wounds up, they are the state itself, and not its history.
        for blow in self.ruleset.display.track(self.fight, who).blows if card.pips else ():
            if blow.taken:
                yield say("stat", label=blow.label, value=blow.taken)
        yield from (stat.text for stat in card.stats)
        yield from (badge.text for badge in card.badges if not badge.passing)


def moment_of(round_number: int, ended: bool) -> Message:
    if ended:
        return say("report.ended", count=round_number)
    return say("report.running", round=round_number) if round_number else say("report.ready")


def title_of(fight: AnyFight) -> Message | str:
    return fight.about.title or say("report.untitled")


def report(history: History, words: Catalogue, *, players: bool = False) -> list[Block]:
    """Title, cast, each round with its sums, and the state reached. Undone steps are left out."""
    veil = Veil(history.ruleset, history.fight, words) if players else None
    reporter = Reporter(history.ruleset, history.fight, words, veil)
    notes = (
        veil.log(history.steps) if veil else (note for step in history.steps for note in step.notes)
    )
    return [
        *reporter.header(),
        *reporter.cast(),
        reporter.block("heading", say("report.log")),
        *map(reporter.note, notes),
        reporter.block("heading", say("report.final_state")),
        *reporter.state(),
        *reporter.options(),
    ]
