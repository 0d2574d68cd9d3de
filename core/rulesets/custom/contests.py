"""A roll against a goal, as the table has described it. Attacks and defences are both such."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from escarmouche.core.common_rules.roll_bonus import is_dice_plus_bonus
from escarmouche.core.dice.expression import Outcome
from escarmouche.core.dice.totals import Total
from escarmouche.core.dice.variations import best_of_two
from escarmouche.core.fight.events import Throw
from escarmouche.core.records import record
from escarmouche.core.table.formulas import Filled
from escarmouche.core.table.table import roll_for
from escarmouche.core.words.messages import Message, Term, Text, say

from .options import Options
from .status import Fighter, Table


@record
class Contest:
    outcome: Outcome
    roll: Total
    goal: Total
    reaches_goal: bool
    #: What the dice alone have made of an attack, whatever its goal.
    natural: Literal["critical", "fumble"] | None = None

    @property
    def succeeds(self) -> bool:
        return self.natural == "critical" if self.natural else self.reaches_goal

    @property
    def margin(self) -> int:
        """By how much it did better than its goal."""
        return abs(self.roll.total - self.goal.total) if self.reaches_goal else 0

    def with_naturals(self, options: Options) -> "Contest":
        dice = self.outcome.total
        if options.critical is not None and options.succeeds(dice, options.critical):
            return replace(self, natural="critical")
        if options.fumble is not None and options.succeeds(options.fumble, dice):
            return replace(self, natural="fumble")
        return self

    def detail(self, what: Text) -> Message:
        goal, roll = self.goal.breakdown, self.roll.breakdown
        return say("custom.detail.contest", what=what, roll=roll, goal=goal)

    def throw(self, who: Fighter, success: str, failure: str) -> Throw:
        good = self.succeeds
        verdict = f"custom.throw.{self.natural}" if self.natural else success if good else failure
        said = say(verdict, goal=self.goal.total)
        return Throw(who.ref, self.outcome.dice, self.roll.total, said, "good" if good else "bad")


def contest(
    table: Table,
    who: Fighter,
    what: str,
    formula: Filled,
    goal: Total,
    bonuses: Sequence[Term],
    advantage: int = 0,
) -> Contest:
    """Have him roll. A bonus always helps: where he must roll low, it raises the goal."""
    options, high = table.options, table.options.rolls_high
    added, needed = Total(*bonuses if high else ()), Total(goal, *(() if high else bonuses))
    dice = formula.dice
    if advantage and dice.count:
        dice = best_of_two(dice, highest=high == (advantage > 0))

    def dice_needed() -> Text:
        on_the_dice = needed.total - formula.result().total - added.total
        return say(f"custom.needs.{options.compare}", goal=on_the_dice)

    shown = dice_needed if table.keeps_log and is_dice_plus_bonus(formula) else None
    outcome = table.roll(roll_for(who, what, dice, goal=shown))
    roll = Total(formula.result(outcome), added)
    return Contest(outcome, roll, needed, options.succeeds(roll.total, needed.total))
