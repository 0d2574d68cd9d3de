"""A list of lines, each with a title, a smaller line under it and a remark at its right."""

from collections.abc import Hashable

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QAbstractItemView

from escarmouche.core.records import record
from escarmouche.gui.look.look import SMALL, Look
from escarmouche.gui.widgets.brush import RIGHT, Brush
from escarmouche.gui.widgets.rows_model import RowsModel
from escarmouche.gui.widgets.rows_view import RowsView


@record(slots=True)
class TextRow:
    key: Hashable
    title: str
    detail: str = ""
    remark: str = ""

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.title, self.detail, self.remark)))


class TextList(RowsView):
    def __init__(self, look: Look, name: str, *, tall: bool, several: bool = False) -> None:
        self.lines: RowsModel[TextRow] = RowsModel(None)
        self._height = look.px(42 if tall else 28)
        super().__init__(look, self.lines, name)
        self.lines.setParent(self)
        modes = QAbstractItemView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if several else modes.SingleSelection)

    @property
    def chosen(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    def choose(self, number: int) -> None:
        self.clearSelection()
        self.setCurrentIndex(self.lines.index(max(0, min(number, len(self.lines.rows) - 1))))

    def row_size(self, number: int) -> QSize:
        return QSize(1, self._height)

    def paint_row(self, brush: Brush, rect: QRect, number: int, selected: bool) -> None:
        line, look, px = self.lines.rows[number], self.look, self.look.px
        if selected:
            brush.box(rect, "active_card", "accent")
        top = QRect(px(10), 0, rect.width() - px(20), px(26) if line.detail else rect.height())
        remark = min(look.width(line.remark, SMALL), top.width() // 2)
        brush.text(
            top.adjusted(top.width() - remark, 0, 0, 0), line.remark, "muted", SMALL, align=RIGHT
        )
        brush.text(top.adjusted(0, 0, -remark - px(8), 0), line.title, bold=bool(line.detail))
        if line.detail:
            brush.text(QRect(top.x(), px(22), top.width(), px(16)), line.detail, "muted", SMALL)
