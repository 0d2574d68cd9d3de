"""The exact chance of each outcome of a roll, told apart only as far as the rule reads it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement, product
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
    """List the outcomes with their chances. With `faces`, each set of faces comes in one order."""
    if not faces:
        return tuple(
            (Outcome(total), chance) for total, chance in sorted(_totals(dice.root).items())
        )
    if any(pool.reroll for pool in dice.pools):
        raise TooMany
    if isinstance(dice.root, Pool):
        return tuple(_hands(dice.root))
    return tuple(_hands_of_each_pool(dice))


def hand_count(dice: Expression, *, faces: bool) -> int:
    """Count the sets of faces that `outcomes` goes through one by one."""
    listed = (pool for pool in dice.pools if faces or pool.select)
    return prod(comb(pool.count + len(pool.faces) - 1, pool.count) for pool in listed)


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

    weights = _weights(pool)
    every = sum(weights.values())
    last_faces = pool.faces[:-1] if pool.explodes else pool.faces
    die: Chances = defaultdict(float)
    # `reach` is the chance that every throw so far has exploded, and `so_far` their worth.
    reach, so_far = 1.0, 0
    while reach > TAIL:
        for face in last_faces:
            die[so_far + worth(face)] += reach * weights[face] / every
        reach = reach / every if pool.explodes else 0
        so_far += worth(pool.sides)
    return die


def _weights(pool: Pool) -> dict[int, int]:
    """Count the equally likely ways in which one die ends on each face, after any reroll."""
    if pool.reroll:
        return {face: 1 if face == pool.reroll else pool.sides + 1 for face in pool.faces}
    return dict.fromkeys(pool.faces, 1)


def _hands(pool: Pool) -> list[tuple[Outcome, float]]:
    """List each set of faces on which the pool can end, with its chance."""
    if pool.explodes or comb(pool.count + len(pool.faces) - 1, pool.count) > _MOST_WORK // 6:
        raise TooMany
    dice, weights = Expression("", replace(pool, reroll=None)), _weights(pool)
    every, most_orders = sum(weights.values()) ** pool.count, factorial(pool.count)
    hands = []
    for hand in combinations_with_replacement(pool.faces, pool.count):
        orders = most_orders // prod([factorial(hand.count(face)) for face in set(hand)])
        outcome = pool.plain_outcome(hand) if pool.is_plain else dice.read(hand)
        hands.append((outcome, orders * prod(map(weights.__getitem__, hand)) / every))
    return hands


def _hands_of_each_pool(dice: Expression) -> Iterator[tuple[Outcome, float]]:
    hands = [_hands(pool) for pool in dice.pools]
    if prod(map(len, hands)) > _MOST_WORK // 6:
        raise TooMany
    for together in product(*hands):
        faces = [face for outcome, _ in together for face in outcome.faces]
        yield dice.read(faces), prod(chance for _, chance in together)
