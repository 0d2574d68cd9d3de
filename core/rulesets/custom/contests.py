"""A roll against a goal, as the table has described it. Attacks and defences are both such."""

from collections.abc import Sequence
from dataclasses import dataclass

from escarmouche.core.common_rules.roll_bonus import is_dice_plus_bonus
from escarmouche.core.dice.expression import Outcome
from escarmouche.core.dice.totals import Total
from escarmouche.core.dice.variations import best_of_two
from escarmouche.core.fight.events import Throw
from escarmouche.core.table.formulas import Filled, Worked
from escarmouche.core.table.table import roll_for
from escarmouche.core.words.messages import Message, Term, Text, say

from .status import Fighter, Table


@dataclass(frozen=True)
class Contest:
    outcome: Outcome
    roll: Total
    goal: Total
    succeeds: bool

    @property
    def margin(self) -> int:
        """By how much it did better than its goal."""
        return abs(self.roll.total - self.goal.total) if self.succeeds else 0

    def detail(self, what: Text) -> Message:
        goal, roll = self.goal.breakdown, self.roll.breakdown
        return say("custom.detail.contest", what=what, roll=roll, goal=goal)

    def throw(self, who: Fighter, verdict: str, *, good: bool) -> Throw:
        said = say(verdict, goal=self.goal.total)
        return Throw(who.ref, self.outcome.dice, self.roll.total, said, "good" if good else "bad")


def contest(
    table: Table,
    who: Fighter,
    what: str,
    formula: Filled,
    goal: Worked,
    bonuses: Sequence[Term],
    advantage: int = 0,
) -> Contest:
    """Have him roll. A bonus always helps: where he must roll low, it raises the goal."""
    options = table.options
    high = options.compare == "at_least"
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
