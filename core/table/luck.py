"""The rolls that count towards a character's luck, and how good each one was."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache

from escarmouche.core.dice.chances import TooMany, outcomes
from escarmouche.core.dice.expression import Expression
from escarmouche.core.dice.notation import parse
from escarmouche.core.fight.events import Event, Rolled
from escarmouche.core.records import record
from escarmouche.core.words.messages import Refusal

#: The name under which every game files the roll of an ability.
_ABILITY = "roll"


@record(slots=True)
class Attempt:
    """A roll on which success depends: what its dice gave, before any bonus."""

    who: str
    dice: Expression
    total: int
    low_is_good: bool = False

    @property
    def rank(self) -> float | None:
        """The chance that the same dice do worse, plus half the chance that they do the same.

        Its mean is one half for any dice. It is None if they leave nothing to chance, or are
        too many to work out.
        """
        rank = _ranks(self.dice).get(self.total)
        return 1 - rank if rank is not None and self.low_is_good else rank


#: Finds the attempts that an event tells of.
Attempts = Callable[[Event], Iterable[Attempt]]


def rolls_named(high: Collection[str] = (), low: Collection[str] = ()) -> Attempts:
    """Count the rolls of abilities and those named here, where a high or a low total is good."""
    counted = {_ABILITY, *high, *low}

    def attempts(event: Event) -> Iterator[Attempt]:
        if not isinstance(event, Rolled):
            return
        # A roll that an action asks again is numbered, as in `attack#2`.
        name = event.what.partition("#")[0]
        if name in counted and (dice := _parsed(event.dice)):
            yield Attempt(event.roller, dice, event.total, name in low)

    return attempts


@lru_cache(maxsize=1024)
def _parsed(text: str) -> Expression | None:
    """A formula may give dice that the notation of free rolls cannot write."""
    try:
        return parse(text)
    except Refusal:
        return None


@lru_cache(maxsize=1024)
def _ranks(dice: Expression) -> dict[int, float]:
    try:
        chances = outcomes(dice, faces=False)
    except TooMany:
        return {}
    ranks, lower = {}, 0.0
    for outcome, chance in chances:
        ranks[outcome.total] = lower + chance / 2
        lower += chance
    return ranks if len(ranks) > 1 else {}
