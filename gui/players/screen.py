"""The second window, for the players. It paints the public model and nothing else."""

from math import ceil

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from escarmouche.core.history.tree import History
from escarmouche.core.players.public_view import PublicView
from escarmouche.gui.look.look import Look
from escarmouche.gui.players.model import PlayersView, Seen, players_view
from escarmouche.gui.widgets.brush import CENTRE, RIGHT, Brush, painting
from escarmouche.gui.widgets.die_face import paint_die

#: Everything is laid out on a screen of this size, then scaled to the real one.
_WIDTH, _HEIGHT = 1280, 720
_MARGIN, _TOP = 32, 200
_MOST_OTHERS = 36


class PlayersScreen(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._public = PublicView()
        self.view: PlayersView | None = None
        self.resize(_WIDTH * 3 // 4, _HEIGHT * 3 // 4)

    def present(self, look: Look, history: History | None) -> None:
        view = players_view(self._public.now(history), look.words) if history else None
        if (view, look.colours, look.words) != (
            self.view,
            self._look.colours,
            self._look.words,
        ) or not self.isVisible():
            self.view, self._look = view, look
            self.setWindowTitle(look.words("players.title"))
            self.setAccessibleName(", ".join((view.moment, view.acting, view.next)) if view else "")
            self.update()

    def show_beside(self, window: QWidget) -> None:
        """Full screen on another monitor if there is one. The GM's window keeps the keys."""
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        if other := next((s for s in QGuiApplication.screens() if s is not window.screen()), None):
            self.setScreen(other)
            self.setGeometry(other.geometry())
            self.showFullScreen()
        else:
            self.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (
            event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        ):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.width() / _WIDTH, self.height() / _HEIGHT)
        with painting(self, self._look.unscaled) as brush:
            brush.painter.fillRect(self.rect(), brush.look.colour("window"))
            brush.painter.scale(scale, scale)
            room = QRect(0, 0, round(self.width() / scale), round(self.height() / scale))
            if self.view is None:
                brush.text(room, brush.look.words("app.name"), "muted", 64, True, CENTRE)
            else:
                self._paint(brush, room.adjusted(_MARGIN, 20, -_MARGIN, -_MARGIN), self.view)

    def _paint(self, brush: Brush, room: QRect, view: PlayersView) -> None:
        words, left = brush.look.words, room.x()
        text_width = room.width() - 430
        brush.text(QRect(left, room.y(), text_width, 44), view.moment, "accent", 34, True)
        if view.acting:
            brush.icon(QRect(left, room.y() + 50, 44, 72), "play", "accent", 44)
            size = 60 if brush.look.width(view.acting, 60, True) < text_width - 56 else 36
            brush.text(
                QRect(left + 56, room.y() + 50, text_width - 56, 72),
                view.acting,
                "plain",
                size,
                True,
            )
        if view.next:
            following = words("change.value", field=words("players.next"), value=view.next)
            brush.text(QRect(left, room.y() + 124, text_width, 40), following, "muted", 28)
        self._paint_roll(brush, QRect(room.right() - 410, room.y(), 410, 160), view)
        half = (room.width() - _MARGIN) // 2
        lists = QRect(left, _TOP, half, room.bottom() - _TOP)
        self._paint_party(brush, lists, view.party)
        self._paint_others(brush, lists.translated(half + _MARGIN, 0), view.others)

    def _paint_roll(self, brush: Brush, rect: QRect, view: PlayersView) -> None:
        if (roll := view.roll) is None:
            return
        brush.box(rect, "panel", radius=14)
        inner = rect.adjusted(18, 10, -18, -14)
        brush.text(QRect(inner.x(), inner.y(), inner.width(), 36), roll.name, "muted", 26)
        brush.text(inner.adjusted(0, 40, 0, 0), roll.result, "plain", 60, True, RIGHT)
        dice, counts = roll.dice[:24], any(die.mark == "success" for die in roll.dice)
        lines = 1 if len(dice) <= 6 else 2
        columns = max(1, ceil(len(dice) / lines))
        side = min(84 // lines, (inner.width() - 104) // columns - 5)
        for number, die in enumerate(dice):
            line, column = divmod(number, columns)
            face = QRect(
                inner.x() + column * (side + 5), inner.y() + 46 + line * (side + 5), side, side
            )
            paint_die(brush, face, die, dim=counts and not die.mark)

    def _paint_party(self, brush: Brush, room: QRect, party: tuple[Seen, ...]) -> None:
        height = min(122, room.height() // max(1, len(party)))
        size = max(12, min(32, height * 3 // 10))
        for number, who in enumerate(party):
            card = QRect(room.x(), room.y() + number * height, room.width(), height - 8)
            inner = _paint_ground(brush, card, who).adjusted(0, 4, 0, 0)
            top = QRect(inner.x(), inner.y(), inner.width(), size * 3 // 2)
            brush.text(top, who.state, "plain", size - 4, True, RIGHT)
            width = brush.look.width(who.state, size - 4, True) + 12
            brush.name(
                top.adjusted(0, 0, -width, 0), who.name, "muted" if who.out else "plain", size, True
            )
            bar = QRect(inner.x(), top.bottom() + 2, inner.width(), size // 3)
            brush.bar(bar, who.fill or 0, "muted" if who.out else "good")
            under = QRect(inner.x(), bar.bottom(), inner.width(), card.bottom() - bar.bottom())
            brush.text(under, who.details, "muted", min(24, under.height() * 3 // 4))

    def _paint_others(self, brush: Brush, room: QRect, others: tuple[Seen, ...]) -> None:
        if len(others) > _MOST_OTHERS:
            others = tuple(sorted(others, key=lambda who: (not who.acting, who.out)))
            more = brush.look.words("players.more", count=len(others) - _MOST_OTHERS + 1)
            others = (*others[: _MOST_OTHERS - 1], Seen(more, "", "", None, False, False))
        columns = 1 if len(others) <= 6 else 2 if len(others) <= 18 else 3
        lines = max(1, ceil(len(others) / columns))
        width, height = (room.width() + 8) // columns, min(82, room.height() // lines)
        size = max(12, min(28, height * 4 // 11))
        for number, who in enumerate(others):
            column, line = divmod(number, lines)
            card = QRect(room.x() + column * width, room.y() + line * height, width - 8, height - 6)
            inner = _paint_ground(brush, card, who)
            top = inner.adjusted(0, 2, 0, -inner.height() * 9 // 20)
            brush.name(top, who.name, "muted" if who.out else "plain", size, True)
            state = " · ".join(filter(None, (who.state, who.details)))
            ink = "muted" if who.out or who.hazard else "bad" if who.hurt else "good"
            brush.text(inner.adjusted(0, inner.height() // 2, 0, -2), state, ink, size * 5 // 6)


def _paint_ground(brush: Brush, card: QRect, who: Seen) -> QRect:
    ground = "active_card" if who.acting else "panel" if who.out else "card"
    brush.box(card, ground, "accent" if who.acting else None, 12, 4)
    return card.adjusted(16, 0, -16, 0)
