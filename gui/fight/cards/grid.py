"""Chooses how many columns of cards there are, and how large the cards are drawn."""

from collections.abc import Sequence
from math import ceil, floor

from escarmouche.core.records import record

# Sizes are in pixels before scaling. Those of a cell include the gap between cards.
GAP = 6
#: The least height of a card that shows everything, and the height of one that does not.
FULL_HEIGHT, COMPACT_HEIGHT = 98, 52
#: The height of the cell of one who is out of the fight.
LINE_HEIGHT = 28
_NARROWEST, _COMFORTABLE_WIDTH, _WIDEST = 170, 200, 410
_COMFORTABLE_HEIGHT = 122
_MOST_ZOOM = 1.4
#: Kept under the cards if it can be. An action bar one line taller then hides none of them, and
#: the first line of the fallen resizes none.
_SPARE_HEIGHT = 36


@record
class Grid:
    """The cells of those who still fight. `zoom` enlarges all that is drawn in them."""

    columns: int
    height: float
    zoom: float = 1


def span_of(line: float, width: float, columns: int) -> int:
    """Count the columns that a line of this width takes: two if one would cut its text."""
    return min(columns, 2) if line + GAP > width / columns else 1


def rows_of(lines: Sequence[float], width: float, columns: int) -> int:
    """Count the rows that lines of these widths take, laid side by side."""
    rows = free = 0
    for line in lines:
        span = span_of(line, width, columns)
        if span > free:
            rows, free = rows + 1, columns
        free -= span
    return rows


def grid_for(width: float, height: float, cards: int, lines: Sequence[float]) -> Grid:
    """Find the largest cards that all fit, above lines of these widths."""
    most_columns = max(1, floor(width / _NARROWEST))
    fewest_columns = min(most_columns, max(2, ceil(width / _WIDEST)))
    choices = range(fewest_columns, most_columns + 1)

    def tallest(columns: int, spare: int = 0) -> float:
        room = height - max(spare, rows_of(lines, width, columns) * LINE_HEIGHT)
        return room / max(1, ceil(cards / columns))

    def full_cards(columns: int) -> Grid:
        most = max(FULL_HEIGHT + GAP, tallest(columns, _SPARE_HEIGHT))
        fitting = min(width / columns / _COMFORTABLE_WIDTH, most / _COMFORTABLE_HEIGHT)
        zoom = max(1, min(_MOST_ZOOM, floor(10 * fitting) / 10))
        return Grid(columns, min(most, zoom * _COMFORTABLE_HEIGHT), zoom)

    if grids := [full_cards(each) for each in choices if tallest(each) >= FULL_HEIGHT + GAP]:
        return max(grids, key=lambda grid: (grid.zoom, grid.height))
    compact = COMPACT_HEIGHT + GAP
    columns = next((each for each in choices if tallest(each) >= compact), most_columns)
    return Grid(columns, compact)
