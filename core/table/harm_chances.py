"""The chances of what an action does to one victim, and adding those of two blows."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from escarmouche.core.fight.events import Strike
from escarmouche.core.fight.state import AnyCombatant

#: What happens to one victim: whether he is hit, the harm that he takes, and whether he is out.
Result: TypeAlias = tuple[bool, int, bool]
Chances: TypeAlias = dict[Result, float]
UNTOUCHED: Result = False, 0, False


def result_for(who: AnyCombatant, strikes: Iterable[Strike]) -> Result:
    hit, harm = False, 0
    for strike in strikes:
        if strike.hit and strike.target == who.id:
            hit, harm = True, harm + strike.taken
    return hit, harm, who.status.out


def both_of(first: Chances, second: Chances) -> Chances:
    """Give the chances of two independent blows together."""
    # The inner loop is kept to plain numbers, since it runs once for each pair of amounts.
    sums: dict[tuple[bool, bool], dict[int, float]] = defaultdict(lambda: defaultdict(float))
    others = _by_kind(second)
    for (hit, out), amounts in _by_kind(first).items():
        for (other_hit, other_out), other_amounts in others.items():
            totals = sums[hit or other_hit, out or other_out]
            for harm, chance in amounts:
                for other_harm, other_chance in other_amounts:
                    totals[harm + other_harm] += chance * other_chance
    return {
        (hit, harm, out): chance
        for (hit, out), totals in sums.items()
        for harm, chance in totals.items()
    }


def _by_kind(chances: Chances) -> dict[tuple[bool, bool], list[tuple[int, float]]]:
    """Group the amounts of harm by whether he is hit and whether he is out."""
    kinds = defaultdict(list)
    for (hit, harm, out), chance in chances.items():
        kinds[hit, out].append((harm, chance))
    return kinds
