"""The grid of combatant cards."""

from collections.abc import Hashable
from math import ceil, floor

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QPen

from escarmouche.gui.controller import Controller
from escarmouche.gui.fight.cards.face import gauge_figures, lay_out, line_width, paint_card
from escarmouche.gui.fight.cards.grid import GAP, LINE_HEIGHT, grid_for, rows_of, span_of
from escarmouche.gui.fight.cards.model import CardsModel, FoldRow
from escarmouche.gui.fight.cards.row import CardRow, Figure
from escarmouche.gui.look.look import SMALL, Look
from escarmouche.gui.widgets.brush import CENTRE, Brush, painting
from escarmouche.gui.widgets.entry import crowd_example
from escarmouche.gui.widgets.number_editor import NumberEditor
from escarmouche.gui.widgets.rows_model import Index
from escarmouche.gui.widgets.rows_view import CombatantsView


class CardsView(CombatantsView):
    """The cards of those who still fight, and under them a line for each of the fallen."""

    def __init__(self, look: Look, model: CardsModel, controller: Controller) -> None:
        self._cell, self._columns, self._standing = QSize(1, 1), 1, 0
        #: How many columns each line takes, by the number of its row.
        self._spans: dict[int, int] = {}
        #: The look in which cards are drawn: the window's own, enlarged when there is room.
        self._card_look, self._zoom = look, 1.0
        #: How much of the cards' room the action bar has taken.
        self._covered = 0
        super().__init__(look, model, controller, look.words("cards.title"), "window")
        self.setUniformItemSizes(False)
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.draggable = controller.ruleset.display.drop is not None
        self.cards = model
        self.hint = look.words("cards.empty", example=crowd_example(look, controller.game))

    def place(self, room: QRect, *, covered: int) -> None:
        """Size the cards for this room, and show them in the part that the action bar leaves."""
        covered = max(0, min(covered, room.height() - self.minimumHeight()))
        has_grown, self._covered = covered > self._covered, covered
        self.setGeometry(room.adjusted(0, 0, 0, -covered))
        if has_grown:
            self._show_involved()

    def _show_involved(self) -> None:
        """Scroll down to those who act and their targets, as far as keeps the first in view."""
        acting = [key for key, card in self.cards.cards.items() if card.active]
        indexes = map(self.cards.index_of, (*acting, *self.controller.selection))
        if rects := [self.visualRect(index) for index in indexes if index.isValid()]:
            hidden = max(rect.bottom() for rect in rects) + 1 - self.viewport().height()
            spare = min(rect.top() for rect in rects)
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + max(0, min(hidden, spare)))

    def row_size(self, number: int) -> QSize:
        if number >= self._standing:
            return QSize(self._cell.width() * self._spans.get(number, 1), self.look.px(LINE_HEIGHT))
        if number == self._standing - 1:
            # The last card claims the rest of its row, so that the fallen start a new one.
            columns_left = self._columns - number % self._columns
            return QSize(self._cell.width() * columns_left, self._cell.height())
        return self._cell

    def visualRect(self, index: Index) -> QRect:
        """Keep the last card as wide as the others, whatever room it claims."""
        rect = super().visualRect(index)
        if index.row() == self._standing - 1:
            rect.setWidth(min(rect.width(), self._cell.width()))
        return rect

    def paint_row(self, brush: Brush, rect: QRect, number: int, selected: bool) -> None:
        card, rect = self.cards.rows[number], self._face(rect)
        if isinstance(card, FoldRow):
            brush.box(rect, None, "border", 8)
            brush.text(rect, card.lines[0], "muted", SMALL - 1, align=CENTRE)
        else:
            paint_card(Brush(brush.painter, self._look_of(card)), rect, card, selected)

    def corrections(self, who: str) -> list[Figure]:
        """The numbers of a card that can be edited."""
        card = self.cards.cards[who]
        figures = *gauge_figures(self.look, card), *card.stats, *card.badges
        return [figure for figure in figures if figure.edit]

    def figure_rect(self, who: str, figure: Figure) -> QRect:
        index = self.cards.index_of(who)
        if not index.isValid():
            return self.viewport().rect()
        face = self._face(self.visualRect(index))
        card = self.cards.cards[who]
        placed = lay_out(self._look_of(card), face, card).figures
        return next((spot for spot, each in placed if each == figure), face)

    def correct(self, who: str, figure: Figure) -> None:
        if figure.edit:
            spot = self.figure_rect(who, figure)
            title = self.look.words(
                "number.title", name=self.cards.cards[who].name, figure=figure.name
            )
            NumberEditor(self.look, self.controller, title, figure.edit, self.viewport(), spot)

    def correct_gauge(self) -> None:
        who = self.controller.selection[0]
        for figure in self.corrections(who)[:1]:
            self.correct(who, figure)

    def step(self, event: QKeyEvent) -> None:
        """Move the target with an arrow key. With no target, pick the first foe standing."""
        if self.controller.selection:
            self.keyPressEvent(event)
            return
        fight = self.controller.fight
        side = fight.active.profile.side if fight.active else None
        cards = list(self.cards.cards.values())
        standing = {who.id for who in fight.fighting if who.profile.side != side}
        foes = [card for card in cards if card.key in standing]
        self.controller.select(card.key for card in (foes or cards)[:1])

    def figure_at(self, point: QPoint) -> tuple[CardRow, Figure] | None:
        index = self.indexAt(point)
        if index.isValid() and isinstance(card := self.cards.rows[index.row()], CardRow):
            parts = lay_out(self._look_of(card), self._face(self.visualRect(index)), card)
            for spot, figure in parts.figures:
                if figure.edit and spot.adjusted(-3, -2, 1, 2).contains(point):
                    return card, figure
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and isinstance(self.cards.rows[index.row()], FoldRow):
            self.toggle_fallen()
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if found := self.figure_at(event.position().toPoint()):
            self.correct(found[0].key, found[1])
        else:
            super().mouseDoubleClickEvent(event)

    def dropped(self, number: int, point: QPoint) -> None:
        if pair := self._dragged_pair(number, point):
            drop, fight = self.controller.ruleset.display.drop, self.controller.fight
            if drop:
                self.controller.perform(drop(fight[pair[0]], fight[pair[1]]))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.drag:
            number, point = self.drag
            with painting(self.viewport(), self.look) as brush:
                if pair := self._dragged_pair(number, point):
                    onto = self._face(self.visualRect(self.cards.index_of(pair[1])))
                    brush.box(onto, None, "accent", 8, 3)
                brush.painter.setPen(QPen(self.look.colour("accent"), 3))
                brush.painter.drawLine(self.visualRect(self.cards.index(number)).center(), point)

    def _dragged_pair(self, number: int, point: QPoint) -> tuple[str, str] | None:
        index = self.indexAt(point)
        if not index.isValid() or index.row() == number:
            return None
        dragged, onto = self.cards.rows[number], self.cards.rows[index.row()]
        return None if isinstance(onto, FoldRow) else (dragged.key, onto.key)

    def toggle_fallen(self) -> None:
        self.cards.toggle_fallen()
        self.fit()

    def _face(self, cell: QRect) -> QRect:
        half = self.look.px(GAP) // 2
        return cell.adjusted(half, half, -half, -half)

    def _look_of(self, card: CardRow) -> Look:
        return self.look if card.out else self._card_look

    def _line_width(self, row: CardRow | FoldRow) -> int:
        if isinstance(row, FoldRow):
            return self.look.width(row.lines[0], SMALL - 1)
        return line_width(self.look, row)

    def fit(self) -> None:
        """Make the cards as large as they can be with everyone in view."""
        look, standing = self.look, self.cards.standing
        width, full_height = self.width() - 1, self.height() + self._covered
        room = width / look.scale
        lines = [self._line_width(row) / look.scale for row in self.cards.rows[standing:]]
        grid = grid_for(room, full_height / look.scale, standing, lines)
        height = floor(grid.height * look.scale)
        needed = ceil(standing / grid.columns) * height
        needed += rows_of(lines, room, grid.columns) * look.px(LINE_HEIGHT)
        needed -= look.px(GAP) // 2
        bar, bar_width = Qt.ScrollBarPolicy.ScrollBarAlwaysOff, 0
        if needed > self.height():
            bar = Qt.ScrollBarPolicy.ScrollBarAlwaysOn
            bar_width = self.verticalScrollBar().sizeHint().width()
        if needed > full_height:
            width -= bar_width
        spans = {n: span_of(line, room, grid.columns) for n, line in enumerate(lines, standing)}
        wanted = QSize(width // grid.columns, height), grid.columns, standing, spans
        if grid.zoom != self._zoom:
            self._zoom, font = grid.zoom, look.unscaled.font()
            self._card_look = Look(look.words, look.colours, font, look.scale * grid.zoom)
            self.viewport().update()
        # A scroll bar that only the action bar makes necessary lies over the cards, and moves none.
        overlap = 0 if needed > full_height else bar_width
        if self.viewportMargins().right() != -overlap:
            self.setViewportMargins(0, 0, -overlap, 0)
        self.setVerticalScrollBarPolicy(bar)
        if wanted != (self._cell, self._columns, self._standing, self._spans):
            self._cell, self._columns, self._standing, self._spans = wanted
            self.doItemsLayout()

    def _content(self, number: int) -> tuple[Hashable, object]:
        row = self.cards.rows[number]
        return row.key, (row if isinstance(row, FoldRow) else row.face, self._zoom)
