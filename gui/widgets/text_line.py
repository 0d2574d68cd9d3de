"""Keeps lines of text laid out. Laying one out takes longer than drawing it."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QTextLayout, QTextLine

from escarmouche.gui.look.look import Look


class LaidOut(NamedTuple):
    """A line that is ready to draw. `line` is valid only while `layout` lives."""

    layout: QTextLayout
    line: QTextLine
    advance: float
    width: float
    height: float


@lru_cache(maxsize=2048)
def laid_out(look: Look, text: str, size: int, bold: bool) -> LaidOut | None:
    """Lay out a plain line. Tabs, line breaks and right-to-left text are left to the painter."""
    if not text.replace("\u00a0", " ").isprintable() or text != text.rstrip():
        return None
    if any("\u0590" <= letter < "\u2000" or letter >= "\ufb1d" for letter in text):
        return None
    layout = QTextLayout(text, look.font(size, bold))
    layout.setCacheEnabled(True)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    # `QTextLine.height` rounds up, which the painter does not do when it centres a line.
    height = line.ascent() + line.descent()
    return LaidOut(layout, line, line.horizontalAdvance(), line.naturalTextWidth(), height)
