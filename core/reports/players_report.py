"""Lays the public model out as a report. It is handed nothing else of the fight."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from escarmouche.core.fight.display import Gauge
from escarmouche.core.fight.events import Strike
from escarmouche.core.players.model import (
    HAZARDS,
    Identity,
    PublicCombatant,
    PublicFight,
    PublicLine,
)
from escarmouche.core.reports.blocks import Block, Kind, Wording, moment_of
from escarmouche.core.reports.tallies import tallies
from escarmouche.core.words.messages import Message, Text, say

_SIDES = {
    "party": say("side.party"),
    "foes": say("side.foes"),
    "others": say("public.others"),
    HAZARDS: say("hazard.all"),
}
_Member = TypeVar("_Member", bound=Identity)


class PlayersReporter(Wording):
    """Words the public model."""

    def header(self, fight: PublicFight, title: str, *more: Text) -> Iterator[Block]:
        last = say("report.for_players"), moment_of(fight.round, fight.ended)
        return self.titles(title or say("public.title"), fight.game, *more, *last)

    def overview(
        self, fight: PublicFight, rounds: Sequence[int], points: Sequence[PublicFight]
    ) -> Iterator[Block]:
        """Give the outcome, the cast and the chart. `points` are the start and the rounds' ends."""
        outcome = tuple(
            say(
                "report.standing", side=side, standing=sum(_standing(fight, side)), total=len(group)
            )
            for side, group in _fighters_by_side(fight.combatants)
        )
        if outcome:
            yield self.block("summary", say("report.outcome", outcome=outcome))
        yield self.block("heading", say("report.cast"))
        sheets = {who.handle: _sheet_of(who) for who in fight.combatants if who.player}
        for side, members in _by_side(fight.seen):
            yield self.block("subheading", side)
            for who in members:
                if who.handle in sheets:
                    yield self.block("line", who.name, sheets[who.handle])
            if others := tuple(who.name for who in members if who.handle not in sheets):
                yield self.block("line", others)
        if outcome and rounds:
            series = (
                (side, [[float(up) for up in _standing(point, side)] for point in points])
                for side, _ in _fighters_by_side(fight.seen)
            )
            yield from self.chart(say("report.chart_standing"), rounds, series)

    def story(
        self, fight: PublicFight, log: Iterable[PublicLine], *, sums: bool
    ) -> Iterator[Block]:
        """Give the log, the tallies and the final state."""
        yield self.block("heading", say("report.log"))
        strikes: list[Strike] = []
        for line in log:
            strikes += line.strikes
            yield self.line(line, sums=sums)
        counted = tallies(strikes)
        rows = ((who.name, counted[who.handle]) for who in fight.seen if who.player)
        yield from self.table(("attacks", "hits", "taken"), rows)
        yield self.block("heading", say("report.final_state"))
        yield from self.state(fight)

    def line(self, line: PublicLine, *, sums: bool = True) -> Block:
        rolls = (
            say("public.roll", who=roll.name, faces=faces, result=roll.result)
            if (faces := tuple(die.face for die in roll.dice))
            else say("change.value", field=roll.name, value=roll.result)
            for roll in line.rolls
        )
        kind: Kind = "subheading" if line.style == "round" else line.style
        block = self.block(kind, line.message, (*rolls, *line.effects) if sums else ())
        someone = say("public.someone")
        if someone in line.message.args.values() and block.text.startswith(self.word(someone)):
            return replace(block, text=block.text[0].upper() + block.text[1:])
        return block

    def state(self, fight: PublicFight) -> Iterator[Block]:
        for side, members in _by_side(fight.combatants):
            yield self.block("subheading", side)
            for who in members:
                gauges = *who.gauges, *who.counters
                state = [Gauge(*each).text for each in gauges] or [who.state]
                yield self.block(
                    "line", who.name, (*state, *who.wounds, *who.badges, *who.conditions)
                )


def _by_side(everyone: Sequence[_Member]) -> list[tuple[Message, list[_Member]]]:
    sides = ((name, [who for who in everyone if who.side == side]) for side, name in _SIDES.items())
    return [(name, members) for name, members in sides if members]


def _fighters_by_side(everyone: Sequence[_Member]) -> list[tuple[Message, list[_Member]]]:
    return _by_side([who for who in everyone if who.side != HAZARDS])


def _sheet_of(who: PublicCombatant) -> tuple[Text, ...]:
    counters = (say("stat", label=name, value=most) for name, _, most in who.counters)
    return *who.sheet, *counters, *who.abilities


def _standing(fight: PublicFight, side: Message) -> list[bool]:
    return [who.health != "down" for who in fight.combatants if _SIDES[who.side] == side]
