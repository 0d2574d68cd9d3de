"""Charts that read in black and white: each line has its own dashes and its own marks."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

_DASHES = (
    Qt.PenStyle.SolidLine,
    Qt.PenStyle.DashLine,
    Qt.PenStyle.DotLine,
    Qt.PenStyle.DashDotLine,
)
_INKS = ("#1f4e8c", "#8a2419", "#15181d", "#7238b5")
_ALIGN = Qt.AlignmentFlag
_MOST_LINES = 8


def paint_levels(
    painter: QPainter,
    rect: QRectF,
    labels: Sequence[str],
    series: Sequence[tuple[str, Sequence[int]]],
) -> None:
    """Percentages over time, in the painter's font."""
    unit = painter.fontMetrics().height()
    plot = rect.adjusted(3 * unit, unit, -14 * unit, -1.8 * unit)
    xs = [plot.left() + plot.width() * n / max(1, len(labels) - 1) for n in range(len(labels))]

    def text(x: float, y: float, width: float, words: str, align: Qt.AlignmentFlag) -> None:
        painter.setPen(QColor("#15181d"))
        words = painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, int(width))
        painter.drawText(QRectF(x, y - unit, width, 2 * unit), align | _ALIGN.AlignVCenter, words)

    for level in range(0, 101, 50):
        y = plot.bottom() - plot.height() * level / 100
        painter.setPen(QPen(QColor("#bcc3ce"), unit / 25))
        painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
        text(rect.left(), y, 2.3 * unit, str(level), _ALIGN.AlignRight)
    for x, label in zip(xs, labels, strict=True):
        text(x - 2 * unit, plot.bottom() + unit, 4 * unit, label, _ALIGN.AlignHCenter)
    spacing = min(1.5 * unit, (rect.height() - unit) / max(1, min(_MOST_LINES, len(series))))
    for number, (name, levels) in enumerate(series[:_MOST_LINES]):
        points = [
            QPointF(x, plot.bottom() - plot.height() * level / 100)
            for x, level in zip(xs, levels, strict=True)
        ]
        key = QPointF(plot.right() + 1.2 * unit, plot.top() + spacing * number)
        for line in (points, [key, key + QPointF(2.6 * unit, 0)]):
            _paint_line(painter, line, number, unit)
        text(key.x() + 3.2 * unit, key.y(), 9.6 * unit, name, _ALIGN.AlignLeft)


def _paint_line(painter: QPainter, points: list[QPointF], number: int, unit: float) -> None:
    ink, radius = QColor(_INKS[number % len(_INKS)]), unit / 4
    painter.setPen(QPen(ink, unit / 8, _DASHES[number % len(_DASHES)]))
    painter.drawPolyline(QPolygonF(points))
    painter.setPen(QPen(ink, unit / 10))
    painter.setBrush(ink if number % 2 == number // 4 else QColor("white"))
    for point in points:
        box = QRectF(point - QPointF(radius, radius), point + QPointF(radius, radius))
        if number % 3:
            painter.drawRect(box)
        else:
            painter.drawEllipse(box)
