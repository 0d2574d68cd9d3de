"""The initiative list, in which the GM can drag a row or edit its score."""

from collections.abc import Hashable

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QMouseEvent, QPaintEvent

from escarmouche.gui.controller import Controller
from escarmouche.gui.fight.initiative.model import HeadingRow, InitiativeModel, TurnRow
from escarmouche.gui.look.look import BASE, SMALL, Look
from escarmouche.gui.widgets.brush import LEFT, MARKER_INKS, RIGHT, WRAPS, Brush, painting
from escarmouche.gui.widgets.number_editor import NumberEditor
from escarmouche.gui.widgets.rows_view import CombatantsView

_SIGNS = {"active": ("play", "accent"), "acted": ("check", "muted"), "out": ("close", "muted")}
_SCORE_WIDTH = 30
_LOWEST, _TALLEST, _HEADING = 26, 40, 19
_SMALLEST = 10


class InitiativeView(CombatantsView):
    def __init__(self, look: Look, model: InitiativeModel, controller: Controller) -> None:
        self._height = 1
        self._has_scores = True
        super().__init__(look, model, controller, look.words("initiative.title"), "panel")
        self.order = model
        self.hint = look.words("initiative.empty")
        self.rewinds = True

    def row_size(self, number: int) -> QSize:
        row = self.order.rows[number]
        return QSize(1, self._heading_height(row) if isinstance(row, HeadingRow) else self._height)

    def paint_row(self, brush: Brush, rect: QRect, number: int, selected: bool) -> None:
        turn, px = self.order.rows[number], self.look.px
        if isinstance(turn, HeadingRow):
            room = rect.adjusted(px(5), px(3), 0, 0)
            brush.text(room, turn.text, "other", _SMALLEST, True, LEFT | WRAPS)
            return
        active = turn.state == "active"
        targeted = selected and turn.fill is not None
        if active or selected:
            ground = "active_card" if active else "target_card" if targeted else "card"
            rim = "accent" if active else None
            brush.box(rect, ground, rim, thickness=px(2))
        ink = "muted" if turn.state in ("acted", "out") else "plain"
        score = QRect(rect.x(), rect.y(), px(_SCORE_WIDTH - 2), rect.height())
        size = BASE + 1 if len(turn.score) < 3 else BASE - 2
        brush.text(score, turn.score, "accent" if active else ink, size, True, RIGHT)
        room = rect.adjusted(px(_SCORE_WIDTH + 2 if self._has_scores else 7), 0, -px(5), 0)
        if sign := _SIGNS.get(turn.state) or (("target", "bad") if targeted else None):
            brush.icon(QRect(rect.right() - px(18), rect.y(), px(16), rect.height()), *sign)
        bar = QRect(room.x(), 0, room.width() - px(15), px(3))
        room.setRight(bar.right() if sign else room.right())
        name = self._paint_name(brush, room, turn, ink)
        bar.moveTop(name.bottom() + 1)
        if turn.fill is not None:
            brush.bar(bar, turn.fill, "muted" if turn.state == "out" else "good")

    def _paint_name(self, brush: Brush, room: QRect, turn: TurnRow, ink: str) -> QRect:
        """Paint the marker and the name, on two lines if it is long. Return where the name is."""
        look, px, bold = self.look, self.look.px, turn.state == "active"
        width = room.width() - px(13)
        lines = [turn.name]
        if look.width(turn.name, SMALL, bold) > width:
            lines = _two_lines(turn.name)
        step = px(17) if len(lines) == 1 else min(px(13), (room.height() - px(4)) // 2)
        height = step * len(lines)
        top = room.y() + (room.height() - height - px(4)) // 2
        marker = QRect(room.x() - px(2), top, px(12), height)
        brush.icon(marker, turn.card.marker, MARKER_INKS[turn.card.marker], 12)
        size = BASE if len(lines) == 1 else SMALL if step == px(13) else _SMALLEST
        for number, line in enumerate(lines):
            spot = QRect(room.x() + px(13), top + number * step - px(2), width, step + px(4))
            brush.name(spot, line, ink, size, bold)
        return QRect(room.x(), top, room.width(), height)

    def _heading_height(self, heading: HeadingRow) -> int:
        px = self.look.px
        wraps = self.look.width(heading.text, _SMALLEST, True) > self.viewport().width() - px(5)
        return px(_HEADING + 12 if wraps else _HEADING)

    def _content(self, number: int) -> tuple[Hashable, object]:
        row = self.order.rows[number]
        if isinstance(row, HeadingRow):
            return row.key, row
        face = row.name, row.card.marker, row.score, row.fill, row.state
        return row.key, (face, self._has_scores)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.drag:
            gap = self._gap_at(self.drag[1])
            y = self.visualRect(self.order.index(gap - 1)).bottom() + 1 if gap else 0
            with painting(self.viewport(), self.look) as brush:
                brush.box(QRect(0, max(0, y - 2), self.viewport().width(), 3), "accent", radius=1)

    def dropped(self, number: int, point: QPoint) -> None:
        if 0 <= point.x() <= self.width():
            self.order.move_row(number, self._gap_at(point))

    def nudge(self, places: int) -> None:
        """Move the selected combatant up or down the order."""
        number = self.order.index_of(self.controller.selection[0]).row()
        self.order.move_row(number, number + places + 1 if places > 0 else number + places)

    def correct(self, who: str) -> None:
        index = self.order.index_of(who)
        turn, words = self.order.rows[index.row()], self.look.words
        if isinstance(turn, TurnRow) and (edit := self.order.edit_of(index.row())):
            name = words("number.title", name=turn.name, figure=words("initiative.title"))
            NumberEditor(
                self.look, self.controller, name, edit, self.viewport(), self.visualRect(index)
            )

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and isinstance(turn := self.order.rows[index.row()], TurnRow):
            self.correct(turn.key)

    def _gap_at(self, point: QPoint) -> int:
        middles = (
            self.visualRect(self.order.index(n)).center().y() for n in range(len(self.order.rows))
        )
        return sum(middle < point.y() for middle in middles)

    def fit(self) -> None:
        px = self.look.px
        headings = [row for row in self.order.rows if isinstance(row, HeadingRow)]
        has_scores = any(isinstance(row, TurnRow) and row.score for row in self.order.rows)
        if has_scores != self._has_scores:
            self._has_scores = has_scores
            self.viewport().update()
        self.setUniformItemSizes(not headings)
        room = self.height() - sum(map(self._heading_height, headings))
        height = room // max(1, len(self.order.rows) - len(headings))
        if (height := max(px(_LOWEST), min(px(_TALLEST), height))) != self._height:
            self._height = height
            self.doItemsLayout()


def _two_lines(name: str) -> list[str]:
    """Break a name at the space or hyphen nearest to its middle, if it has one."""
    breaks = [place + 1 for place, letter in enumerate(name[:-1]) if letter in " -"]
    if not breaks:
        return [name]
    cut = min(breaks, key=lambda place: abs(2 * place - len(name)))
    return [name[:cut].rstrip(), name[cut:]]
