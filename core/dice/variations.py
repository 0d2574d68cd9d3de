"""A roll made from another: the better of two, or its dice thrown twice."""

from dataclasses import replace
from functools import lru_cache

from escarmouche.core.dice.expression import DICE_LIMIT, Expression, Node, Operation, Pool, written
from escarmouche.core.words.messages import Refusal, say


@lru_cache(maxsize=256)
def best_of_two(dice: Expression, *, highest: bool) -> Expression:
    """Make the whole roll twice, and keep the higher total or the lower."""
    root = dice.root
    if isinstance(root, Pool) and root.count == 1 and root.is_plain:
        return _expression(replace(root, count=2, select=("kh" if highest else "kl", 1)))
    return _expression(Operation("max" if highest else "min", root, root))


@lru_cache(maxsize=256)
def dice_twice(dice: Expression) -> Expression:
    """Throw each die twice, and add the plain numbers once: `1d8+3` gives `2d8+3`."""
    return _expression(_twice(dice.root))


def _twice(node: Node) -> Node:
    if isinstance(node, Operation):
        return Operation(node.sign, _twice(node.left), _twice(node.right))
    if isinstance(node, Pool):
        return Operation("+", node, node) if node.select else replace(node, count=2 * node.count)
    return node


def _expression(root: Node) -> Expression:
    dice = Expression(written(root), root)
    if dice.count > DICE_LIMIT:
        raise Refusal(say("dice.count", limit=DICE_LIMIT))
    return dice
