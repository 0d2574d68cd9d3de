"""The exact chance of each outcome of a roll, told apart only as far as the rule reads it."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from escarmouche.core.dice.expression import (
    COMPARISONS,
    OPERATIONS,
    Expression,
    Node,
    Outcome,
    Pool,
)

#: Dice that add dice are followed until what is left out weighs less than this.
TAIL = 1e-10
_MOST_WORK = 400_000

Chances = dict[int, float]


class TooMany(Exception):
    """Working it out exactly would take too long."""


@lru_cache(maxsize=256)
def outcomes(dice: Expression, *, faces: bool) -> tuple[tuple[Outcome, float], ...]:
    """A rule that reads the faces must not care for their order."""
    if not faces:
        return tuple(
            (Outcome(total), chance) for total, chance in sorted(_totals(dice.root).items())
        )
    if not isinstance(dice.root, Pool):
        raise TooMany
    return tuple(_hands(dice.root))


def combined(first: Chances, second: Chances, operation: Callable[[int, int], int]) -> Chances:
    if len(first) * len(second) > _MOST_WORK:
        raise TooMany
    result: Chances = defaultdict(float)
    for a, p in first.items():
        for b, q in second.items():
            result[operation(a, b)] += p * q
    return result


def _totals(node: Node) -> Chances:
    if isinstance(node, int):
        return {node: 1}
    if not isinstance(node, Pool):
        right = _totals(node.right)
        if node.sign == "/" and 0 in right:
            raise TooMany
        return combined(_totals(node.left), right, OPERATIONS[node.sign])
    totals: Chances = defaultdict(float)
    if node.select:
        for outcome, chance in _hands(node):
            totals[outcome.total] += chance
        return totals
    die, totals = _one_die(node), {0: 1}
    if (node.count * len(die)) ** 2 > 10 * _MOST_WORK and not node.success:
        raise TooMany
    for _ in range(node.count):
        totals = combined(totals, die, OPERATIONS["+"])
        if node.explodes:
            totals = {total: chance for total, chance in totals.items() if chance > TAIL}
    return totals


def _one_die(pool: Pool) -> Chances:
    def worth(face: int) -> int:
        return COMPARISONS[pool.success[0]](face, pool.success[1]) if pool.success else face

    die: Chances = defaultdict(float)
    reach, so_far = 1.0, 0
    while reach > TAIL:
        for face in range(1, pool.sides + 1 - pool.explodes):
            die[so_far + worth(face)] += reach / pool.sides
        reach, so_far = reach / pool.sides * pool.explodes, so_far + worth(pool.sides)
    return die


def _hands(pool: Pool) -> list[tuple[Outcome, float]]:
    if pool.explodes or comb(pool.count + pool.sides - 1, pool.count) > _MOST_WORK // 6:
        raise TooMany
    dice, every, orders = Expression("", pool), pool.sides**pool.count, factorial(pool.count)
    return [
        (dice.read(hand), orders // prod(map(factorial, Counter(hand).values())) / every)
        for hand in combinations_with_replacement(range(1, pool.sides + 1), pool.count)
    ]
