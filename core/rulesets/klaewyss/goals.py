"""What a roll must beat, as it is shown beside the dice field."""

from collections.abc import Callable, Collection

from escarmouche.core.dice.expression import Expression
from escarmouche.core.words.messages import Text, say

Goal = Callable[[], Text]


def opposed(bonus: int, other: int, other_dice: Expression, *, wins_ties: bool) -> Goal:
    """Word a roll with this bonus, against another's bonus and dice."""
    key = "klaewyss.goal.equal" if wins_ties else "klaewyss.goal.beat"
    return lambda: say(key, bonus=bonus, dice=other_dice.text, other=other)


def against_several(bonus: int, others: Collection[int], dice: Expression) -> Goal:
    """Word an attack against parries that have different bonuses."""
    return lambda: say(
        "klaewyss.goal.several", bonus=bonus, dice=dice.text, low=min(others), high=max(others)
    )


def at_most(goal: int) -> Goal:
    return lambda: say("klaewyss.goal.at_most", goal=goal)
