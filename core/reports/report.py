"""A fight as a document in one language, which each export format then lays out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from escarmouche.core.common_rules.ability_text import describe_ability
from escarmouche.core.common_rules.card import by_side, full_card, wound_texts
from escarmouche.core.fight.display import outcome_of, side_name
from escarmouche.core.fight.events import Noted
from escarmouche.core.fight.state import AnyCombatant, AnyFight
from escarmouche.core.history.tree import History
from escarmouche.core.players.model import PublicLine
from escarmouche.core.players.public_view import PublicView
from escarmouche.core.reports.blocks import Block, Kind, Wording, moment_of
from escarmouche.core.reports.players_report import PlayersReporter
from escarmouche.core.reports.rules_page import rules_in_force
from escarmouche.core.reports.tallies import tallies
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.core.words.messages import Message, Text, say

#: A longer fight is charted at evenly spaced rounds.
CHART_POINTS = 12
#: A position in the history, with the fight as it then stood.
_Moment = tuple[int, AnyFight]
_Line = TypeVar("_Line", Noted, PublicLine)


@dataclass(frozen=True)
class Edition:
    """Which report to make. `rounds` is the first and the last to tell of."""

    players: bool = False
    #: The level: every sum, or only the story.
    sums: bool = True
    rounds: tuple[int, int] | None = None
    #: Whether the players' edition bears the fight's title, which is the GM's free text.
    title: bool = False
    declarations: bool = True
    charts: bool = True
    rules: bool = True


WHOLE = Edition()


class Reporter(Wording):
    """Words a fight for the GM, with nothing left out."""

    def __init__(self, ruleset: Ruleset, fight: AnyFight, words: Catalogue) -> None:
        super().__init__(words.for_game(ruleset.id), fight.name_of)
        self.ruleset, self.fight = ruleset, fight

    def note(self, note: Noted, *, sums: bool = True) -> Block:
        kind: Kind = (
            "subheading" if note.style == "round" else "folded" if note.folded else note.style
        )
        return self.block(kind, note.message, note.details if sums else ())

    def header(self, *more: Text) -> Iterator[Block]:
        moment = moment_of(self.fight.turn.round, self.fight.turn.ended)
        return self.titles(title_of(self.fight), self.ruleset.id, *more, moment)

    def cast(self) -> Iterator[Block]:
        yield self.block("heading", say("report.cast"))
        for side, members in self.all_sides().items():
            yield self.block("subheading", _heading(side))
            alike: dict[str, list[AnyCombatant]] = {}
            for who in members:
                alike.setdefault(who.sheet.model_dump_json(), []).append(who)
            for group in alike.values():
                figures = self._sheet_of(group[0])
                yield self.block("line", tuple(who.ref for who in group), figures)

    def state(self) -> Iterator[Block]:
        for side, members in _sides(by_side(self.fight)).items():
            yield self.block("subheading", _heading(side))
            yield from (self.block("line", who.ref, self._state_of(who)) for who in members)

    def all_sides(self) -> dict[str | None, list[AnyCombatant]]:
        """Group everyone by side, with those who left. Hazards have none."""
        return _sides([*by_side(self.fight), *self.fight.gone.values()])

    def _sheet_of(self, who: AnyCombatant) -> Iterator[Text]:
        if not who.profile.hazard:
            yield from self.ruleset.display.summary(who.sheet)
        yield from self._extra_fields(who)
        yield from (say("stat", label=each.name, value=each.max) for each in who.sheet.counters)
        for ability in who.sheet.abilities:
            parts = tuple(describe_ability(self.ruleset, self.fight.options, ability, self.words))
            yield (
                say("ability_text.whole", name=ability.name, parts=parts) if parts else ability.name
            )

    def _extra_fields(self, who: AnyCombatant) -> Iterator[Text]:
        for extra in () if who.profile.hazard else self.fight.options.fields:
            if value := who.sheet.extra.get(extra.name, extra.default):
                yield say("stat", label=extra.title, value=value)

    def _state_of(self, who: AnyCombatant) -> Iterator[Text]:
        card = full_card(self.ruleset, self.fight, who)
        yield from (gauge.text for gauge in card.gauges)
        yield from wound_texts(self.ruleset, self.fight, who, card)
        yield from (stat.text for stat in card.stats if not stat.passing)
        yield from self._extra_fields(who)
        yield from (badge.text for badge in card.badges if not badge.passing)


def title_of(fight: AnyFight) -> Message | str:
    return fight.about.title or say("report.untitled")


def account(history: History, words: Catalogue, edition: Edition) -> Iterator[Block]:
    """Word the log of the edition's rounds. Undone steps are never in it."""
    words = words.for_game(history.ruleset.id)
    if edition.players:
        lines = _within(PublicView().log(history), edition)
        return (PlayersReporter(words).line(line, sums=edition.sums) for line in lines)
    reporter = Reporter(history.ruleset, history.fight, words)
    return (reporter.note(note, sums=edition.sums) for note in _notes(history, edition))


def report(
    histories: Sequence[History], words: Catalogue, edition: Edition = WHOLE, title: str = ""
) -> Iterator[Block]:
    """Make the blocks as they are asked for, so that a preview costs only its own pages."""
    if title:
        yield Block("title", title)
    for history in histories:
        yield from _fight(history, words, edition)


def _fight(history: History, words: Catalogue, edition: Edition) -> Iterator[Block]:
    words = words.for_game(history.ruleset.id)
    starts = history.round_starts(history.head)
    first, last = edition.rounds or (1, history.fight.turn.round)

    def end_of(number: int) -> _Moment:
        if number + 1 in starts:
            return starts[number + 1] - 1, history.round_end(starts[number + 1])
        return history.head, history.fight

    charted = _charted(range(first, last + 1)) if first in starts else []
    points = [(starts[first], history.state_at(starts[first]))] if charted else []
    points += map(end_of, charted)
    extent = [say("report.rounds", first=first, last=last)] if edition.rounds else []
    subtitle, (position, final) = [*_date(history), *extent], end_of(last)
    reporter = Reporter(history.ruleset, final, words)
    if edition.players:
        view, players = PublicView(), PlayersReporter(words)
        public = view.at(history, position, final)
        title = final.about.title if edition.title else ""
        yield from players.header(public, title, *subtitle)
        yield from players.overview(public, charted, [view.at(history, *each) for each in points])
        yield from players.story(public, _within(view.log(history), edition), sums=edition.sums)
    else:
        yield from reporter.header(*subtitle)
        yield from _overview(reporter, charted, [fight for _, fight in points])
        yield from _story(reporter, history, edition)
    yield from rules_in_force(history.ruleset, final.options, words)


def _overview(reporter: Reporter, rounds: list[int], states: list[AnyFight]) -> Iterator[Block]:
    def levels(fight: AnyFight, members: list[AnyCombatant]) -> list[float]:
        there = (fight[who.id] for who in members if who.id in fight.combatants)
        card = reporter.ruleset.display.card
        return [0 if who.status.out else card(fight, who).vigour for who in there]

    if outcome := outcome_of(reporter.fight):
        yield reporter.block("summary", say("report.outcome", outcome=outcome))
    yield from reporter.cast()
    if outcome and rounds:
        series = (
            (side_name(side), [levels(fight, members) for fight in states])
            for side, members in reporter.all_sides().items()
            if side is not None
        )
        yield from reporter.chart(say("report.chart_vigour"), rounds, series)


def _story(reporter: Reporter, history: History, edition: Edition) -> Iterator[Block]:
    yield reporter.block("heading", say("report.log"))
    yield from account(history, reporter.words, edition)
    counted = tallies(strike for note in _notes(history, edition) for strike in note.strikes)
    everyone = (who for members in reporter.all_sides().values() for who in members)
    columns = "attacks", "hits", "dealt", "taken", "absorbed"
    yield from reporter.table(columns, ((who.ref, counted[who.id]) for who in everyone))
    yield reporter.block("heading", say("report.final_state"))
    yield from reporter.state()


def _notes(history: History, edition: Edition) -> Iterator[Noted]:
    return _within((note for step in history.steps for note in step.notes), edition)


def _within(lines: Iterable[_Line], edition: Edition) -> Iterator[_Line]:
    """Keep the lines of the edition's rounds. What precedes the first round goes with it."""
    number = 1
    for line in lines:
        if line.style == "round" and isinstance(begun := line.message.args.get("round"), int):
            number = begun
        if edition.rounds is None or edition.rounds[0] <= number <= edition.rounds[1]:
            yield line


def _date(history: History) -> list[Message]:
    """The day on which the fight was started, which may be long after it was prepared."""
    try:
        day = datetime.fromisoformat(
            history.line[history.round_starts(history.head).get(1, 0)].time
        ).astimezone()
    except (ValueError, OverflowError, OSError):
        return []
    return [say("report.date", day=day.day, month=say(f"month.{day.month}"), year=day.year)]


def _charted(rounds: range) -> list[int]:
    spacing = -(-len(rounds) // CHART_POINTS)
    return sorted({*rounds[spacing - 1 :: spacing], rounds[-1]})


def _heading(side: str | None) -> Message | str:
    return say("hazard.all") if side is None else side_name(side)


def _sides(combatants: Iterable[AnyCombatant]) -> dict[str | None, list[AnyCombatant]]:
    sides: dict[str | None, list[AnyCombatant]] = {}
    for who in combatants:
        sides.setdefault(None if who.profile.hazard else who.profile.side, []).append(who)
    return sides
