"""What a formula adds to its dice, from which a roller is told what he needs."""

from escarmouche.core.dice.expression import Outcome
from escarmouche.core.table.formulas import Filled, FormulaFault

#: Totals far enough apart that a product, a quotient, a floor or a ceiling shows.
_TRIED = (-1000, 0, 1, 1000)


def is_dice_plus_bonus(formula: Filled) -> bool:
    """Say whether it only adds a number to its dice. `2 * 1d6` has no such bonus to show."""
    if not formula.dice.count:
        return True
    try:
        return len({formula.result(Outcome(total)).total - total for total in _TRIED}) == 1
    except FormulaFault:
        return False
