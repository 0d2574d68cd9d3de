"""The fonts and inks of a report, and text that is set in them."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPaintDevice,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from escarmouche.core.records import record
from escarmouche.gui.export.pages import PT

#: Every ink is dark and every tint pale, so that a page reads the same in black and white.
INK, GREY, ACCENT = "#15181d", "#4d5561", "#8a2419"
RULE, TINT, WARM_TINT = "#b9bec7", "#e9ebee", "#f6f1e7"
#: The first family that the computer has is used.
_SERIF = ("Georgia", "Noto Serif", "Liberation Serif", "DejaVu Serif")
_SANS = ("Segoe UI", "Helvetica Neue", "Liberation Sans", "Arial", "Noto Sans", "DejaVu Sans")


@record
class Face:
    """A font and its ink. The size is in points."""

    size: float
    bold: bool = False
    italic: bool = False
    serif: bool = False
    ink: str = INK
    capitals: bool = False


#: Text in one face. Nothing in it is ever read as markup.
Span = tuple[str, Face]


@cache
def font_of(face: Face) -> QFont:
    font = QFont()
    font.setFamilies(_SERIF if face.serif else _SANS)
    font.setPixelSize(round(face.size * PT))
    font.setBold(face.bold)
    font.setItalic(face.italic)
    if face.capitals:
        font.setCapitalization(QFont.Capitalization.AllUppercase)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # With ligatures, "fi" is one glyph and a search for the word finds nothing.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


@cache
def _format_of(face: Face) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(font_of(face))
    style.setForeground(QColor(face.ink))
    return style


@cache
def _option(align: Qt.AlignmentFlag) -> QTextOption:
    option = QTextOption(align)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    return option


class Paragraph:
    """Spans that follow each other with a space between, broken into lines of a given width."""

    def __init__(
        self,
        spans: Sequence[Span],
        width: float,
        device: QPaintDevice,
        align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
    ) -> None:
        spans = [span for span in spans if span[0]] or spans[:1]
        # No line is lower than the layout's own font, so that font is the smallest.
        self._base = min((face for _, face in spans), key=lambda face: face.size)
        layout = QTextLayout(" ".join(text for text, _ in spans), font_of(self._base), device)
        layout.setTextOption(_option(align))
        layout.setCacheEnabled(True)
        if len(spans) > 1:
            layout.setFormats(self._ranges(spans))
        layout.beginLayout()
        self._layout, self.height = layout, 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height))
            self.height += line.height() + PT
        layout.endLayout()

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        painter.setPen(QColor(self._base.ink))
        self._layout.draw(painter, QPointF(x, y))

    def _ranges(self, spans: Sequence[Span]) -> list[QTextLayout.FormatRange]:
        ranges, start = [], 0
        for text, face in spans:
            # Qt counts in UTF-16, where an emoji takes two places.
            length = len(text.encode("utf-16-le", "replace")) // 2 + 1
            if face is not self._base:
                each = QTextLayout.FormatRange()
                each.start, each.length, each.format = start, length, _format_of(face)
                ranges.append(each)
            start += length
        return ranges
