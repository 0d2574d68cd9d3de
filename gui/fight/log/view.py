"""The log. Only the lines in sight are measured, so its length costs nothing."""

from functools import lru_cache

from PySide6.QtCore import QModelIndex, QRect, QSignalBlocker, QSize
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from escarmouche.gui.fight.log.model import LogModel
from escarmouche.gui.look.look import BASE, SMALL, Look
from escarmouche.gui.widgets.brush import WRAPPED, Brush
from escarmouche.gui.widgets.controls import ENTER_KEYS
from escarmouche.gui.widgets.delegate import PaintedDelegate
from escarmouche.gui.widgets.rows_view import NAVIGATION, make_bare, paint_hint


class LogView(QTableView):
    """A table of one column, because a list view measures every row whenever one is added."""

    def __init__(self, look: Look, model: LogModel) -> None:
        super().__init__()
        self._look, self.log = look, model
        self._text_height = lru_cache(maxsize=512)(self._measure_text)
        self._adjusting = False
        self._at_end = True
        make_bare(self, look, look.words("journal.title"), "panel")
        self.setModel(model)
        self.setShowGrid(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(look.px(36))
        self._delegate = PaintedDelegate(
            self, look, "panel", self._content, self._paint, lambda row: QSize()
        )
        self.setItemDelegate(self._delegate)
        self.verticalScrollBar().actionTriggered.connect(self._leave_end)
        self.verticalScrollBar().valueChanged.connect(self._measure_in_sight)
        self.clicked.connect(self._toggle)
        model.grew.connect(self.show_end)
        model.refreshed.connect(self.show_end)

    def show_end(self) -> None:
        self._at_end = self._adjusting = True
        row, room = self.log.rowCount(), self.viewport().height()
        # Told of a new height, the table would paint itself a second time, from a timer.
        with QSignalBlocker(self.verticalHeader()):
            while row and room > 0:
                row -= 1
                room -= self._measure(row)
        self.executeDelayedItemsLayout()
        self.updateGeometries()
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        self._adjusting = False

    def paintEvent(self, event: QPaintEvent) -> None:
        self._delegate.begin(event)
        if self.log.rowCount():
            super().paintEvent(event)
        else:
            hint = "journal.not_found" if self.log.filtered else "journal.empty"
            paint_hint(self, self._look, self._look.words(hint))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._at_end:
            self.show_end()
        else:
            self._measure_in_sight()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in NAVIGATION:
            self._leave_end()
            super().keyPressEvent(event)
            event.accept()
        elif event.key() in ENTER_KEYS and self.currentIndex().isValid():
            self._toggle(self.currentIndex())
        else:
            event.ignore()

    def _content(self, row: int) -> tuple[int, object]:
        return row, (self.log.block(row), self.log.is_unfolded(row))

    def _toggle(self, index: QModelIndex) -> None:
        if self.log.block(row := index.row()).kind == "summary":
            self._leave_end()
            self.log.toggle(row)
            self.updateGeometries()
            self.setCurrentIndex(self.log.index(row))
            self.scrollTo(self.log.index(row), QTableView.ScrollHint.PositionAtTop)
            self._measure_in_sight()

    def _leave_end(self) -> None:
        self._at_end = False

    def _measure_in_sight(self) -> None:
        row = self.rowAt(0)
        if self._adjusting or row < 0:
            return
        room = self.viewport().height() - self.rowViewportPosition(row)
        while row < self.log.rowCount() and room > 0:
            room -= self._measure(row)
            row += 1

    def _measure(self, row: int) -> int:
        block, px = self.log.block(row), self._look.px
        width = self._text_width(block.kind)
        height = self._text_height(block.text, BASE, width) + px(
            12 if block.kind == "subheading" else 7
        )
        height += self._text_height(block.details, SMALL, width) if block.details else 0
        if height != self.rowHeight(row):
            self.setRowHeight(row, height)
            self.viewport().update()
        return height

    def _text_width(self, kind: str) -> int:
        # Room is always left for the scroll bar, so that its coming does not move any line.
        return self.width() - self._look.px(12) - self._indent(kind)

    def _indent(self, kind: str) -> int:
        return self._look.px({"gm": 8, "summary": 14, "folded": 14}.get(kind, 0))

    def _measure_text(self, text: str, size: int, width: int) -> int:
        return self._look.metrics(size).boundingRect(QRect(0, 0, width, 0), WRAPPED, text).height()

    def _paint(self, brush: Brush, rect: QRect, row: int, selected: bool) -> None:
        block, look, px = self.log.block(row), self._look, self._look.px
        if block.kind == "subheading":
            brush.text(rect, block.text, "accent", bold=True)
            left = look.width(block.text, BASE, True) + px(8)
            brush.box(
                QRect(left, rect.center().y(), rect.width() - left - px(4), 1), "border", radius=0
            )
            return
        if block.kind == "gm":
            brush.box(
                QRect(rect.x(), rect.y() + px(3), px(2), rect.height() - px(7)), "other", radius=1
            )
        if block.kind == "summary":
            sign = "down" if self.log.is_unfolded(row) else "right"
            brush.icon(QRect(rect.x() - px(2), rect.y() + px(3), px(14), px(14)), sign, "accent")
        width = self._text_width(block.kind)
        text = QRect(rect.x() + self._indent(block.kind), rect.y() + px(3), width, rect.height())
        brush.text(text, block.text, align=WRAPPED)
        if block.details:
            text.translate(0, self._text_height(block.text, BASE, width) + px(1))
            brush.text(text, block.details, "muted", SMALL, align=WRAPPED)
