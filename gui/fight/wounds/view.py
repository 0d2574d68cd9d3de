"""The wound track: what came in, what was absorbed and by what, and what was taken."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from escarmouche.gui.controller import Controller
from escarmouche.gui.fight.wounds.body_figure import BodyFigure
from escarmouche.gui.fight.wounds.model import WoundsModel
from escarmouche.gui.look.look import SMALL, Look
from escarmouche.gui.widgets.brush import RIGHT, Brush, Painted
from escarmouche.gui.widgets.controls import (
    Label,
    Panel,
    add_entry,
    append,
    popup_menu,
    small_button,
)
from escarmouche.gui.widgets.number_editor import NumberEditor
from escarmouche.gui.widgets.rows_view import RowsView

_LINE = 22
_REMOVE_WIDTH = 22


def _paint_box(brush: Brush, rect: QRect, *, taken: bool) -> None:
    """Paint one point: filled if taken and hollow if absorbed, so that colour is not needed."""
    brush.box(rect, "bad" if taken else None, None if taken else "party", 2, 1.3)


class BlowsView(RowsView):
    def __init__(self, look: Look, model: WoundsModel, controller: Controller) -> None:
        super().__init__(look, model, look.words("wounds.title"))
        self.wounds = model
        self._controller = controller
        self.setFixedHeight(look.px(4 * _LINE))
        self.setUniformItemSizes(False)
        self.sized_by_words = True
        model.rowsInserted.connect(self.scrollToBottom)

    def row_size(self, number: int) -> QSize:
        """Make the row taller if its sum needs a line of its own."""
        needed = self.look.width(self.wounds.rows[number].breakdown, SMALL)
        long = needed > self.width() - self.look.px(190)
        return QSize(1, self.look.px(_LINE + 12 if long else _LINE))

    def paint_row(self, brush: Brush, rect: QRect, number: int, selected: bool) -> None:
        line, look, px = self.wounds.rows[number], self.look, self.look.px
        taken, absorbed = line.blow.taken, line.blow.absorbed
        under = rect.adjusted(0, px(_LINE - 3), 0, 0) if rect.height() > px(_LINE) else None
        rect = QRect(rect.x(), rect.y(), rect.width() - px(_REMOVE_WIDTH), px(_LINE))
        brush.icon(QRect(rect.right() + px(7), rect.y(), px(14), rect.height()), "bin", "muted", 13)
        label = QRect(rect.x(), rect.y(), px(76), rect.height())
        brush.name(label, line.label, "plain" if taken else "muted")
        sum_width = 0 if under else look.width(line.breakdown, SMALL)
        if under:
            brush.text(under, line.breakdown, "muted", SMALL)
        else:
            brush.text(rect, line.breakdown, "muted", SMALL, align=RIGHT)
        room = rect.adjusted(px(80), px(5), -sum_width - px(6), -px(5))
        step = min(px(13), room.width() // max(1, taken + absorbed))
        if step >= px(6):
            for count in range(taken + absorbed):
                box = QRect(room.x() + count * step, room.y(), step - px(2), room.height())
                _paint_box(brush, box, taken=count < taken)
        else:
            cut = room.width() * taken // (taken + absorbed)
            if taken:
                _paint_box(brush, room.adjusted(0, 0, cut - room.width(), 0), taken=True)
            if absorbed:
                _paint_box(brush, room.adjusted(cut + 1, 0, 0, 0), taken=False)

    def correct(self, number: int) -> None:
        line, spot = self.wounds.rows[number], self.visualRect(self.wounds.index(number))
        NumberEditor(self.look, self._controller, line.label, line.blow.edit, self.viewport(), spot)

    def remove(self, number: int) -> None:
        self._controller.perform(self.wounds.rows[number].blow.remove)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton and self._on_bin(event):
            self.remove(index.row())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and not self._on_bin(event):
            self.correct(index.row())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        if index.isValid():
            menu, number = popup_menu(self), index.row()
            add_entry(menu, self.look.words("wounds.correct"), lambda: self.correct(number))
            add_entry(menu, self.look.words("wounds.remove"), lambda: self.remove(number))
            menu.popup(event.globalPos())

    def _on_bin(self, event: QMouseEvent) -> bool:
        return event.position().x() > self.viewport().width() - self.look.px(_REMOVE_WIDTH)


class _Legend(Painted):
    texts: tuple[str, ...] = ()

    def paint(self, brush: Brush) -> None:
        look, left = self.look, 0
        for number, text in enumerate(self.texts):
            _paint_box(brush, QRect(left, look.px(2), look.px(9), look.px(10)), taken=not number)
            brush.text(self.rect().adjusted(left + look.px(14), 0, 0, 0), text, "muted", 10)
            left += look.width(text, 10) + look.px(28)


class WoundTrack(Panel):
    def __init__(self, look: Look, controller: Controller, add: Callable[[str], None]) -> None:
        super().__init__(look, look.words("wounds.title"))
        self._model = WoundsModel(controller, look.words, self)
        self._add = add
        self.view = BlowsView(look, self._model, controller)
        self.summary = Label(look, bold=True)
        self.add_button = small_button(look, "plus", look.words("wounds.add"), self._add_wound)
        self.summary.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._legend = _Legend(look)
        self._legend.setFixedHeight(look.px(14))
        self.figure = BodyFigure(look)
        append(self.heading, self.summary, self.add_button)
        append(self.column, self.figure, self.view, self._legend)
        self.figure.hide()
        self._model.refreshed.connect(self._refresh)
        self._refresh()

    def _add_wound(self) -> None:
        if self._model.who:
            self._add(self._model.who.id)

    def _refresh(self) -> None:
        words, who, track = self.look.words, self._model.who, self._model.track
        title = words("wounds.of", name=who.name) if who else words("wounds.title")
        self.title.show_text(title.upper())
        self.summary.show_text(words.render(track.summary) if track else "")
        self.add_button.setEnabled(who is not None)
        if track and track.zones and self.figure.isHidden():
            self.figure.show()
            self.view.setFixedHeight(self.look.px(2 * _LINE + 2))
        self.figure.present(track.zones if track else ())
        hint = words("wounds.none" if who else "wounds.empty")
        if hint != self.view.hint:
            self.view.hint = hint
            self.view.viewport().update()
        texts: tuple[str, ...] = ()
        if track and track.blows:
            texts = words("wounds.taken"), words.render(track.absorbed_by)
        if texts != self._legend.texts:
            self._legend.texts = texts
            self._legend.update()
