"""Paints the top of the players' screen: the round, who acts and who is next, and the timer."""

from PySide6.QtCore import QRect

from escarmouche.gui.players.model import PlayersView
from escarmouche.gui.players.strokes import LEAST, fitting_size, paint_name, paint_portrait
from escarmouche.gui.players.timer import Reading
from escarmouche.gui.widgets.brush import CENTRE, Brush

#: The round and the phase take at least this width, so that the name beside them seldom moves.
_MOMENT_WIDTH = 220
_FIRST_LINE = 60


def paint_header(brush: Brush, room: QRect, view: PlayersView) -> None:
    look, acting = brush.look, view.acting
    if not view.phase and not acting:
        brush.text(room, view.moment, "accent", 56, True)
        return
    needed = max(_MOMENT_WIDTH, look.width(view.moment, 44, True), look.width(view.phase, 28))
    width = min(needed, room.width() * 2 // 5) if acting else room.width()
    top, under = _two_lines(QRect(room.x(), room.y(), width, room.height()))
    brush.text(top, view.moment, "accent", fitting_size(look, view.moment, width, 44), True)
    brush.text(under, view.phase, "plain", fitting_size(look, view.phase, width, 28, False))
    if acting:
        _paint_turn(brush, room.adjusted(width + 20, 0, 0, 0), view)


def _paint_turn(brush: Brush, room: QRect, view: PlayersView) -> None:
    words, (first, *others) = brush.look.words, view.acting
    face = QRect(room.x(), room.y(), room.height(), room.height())
    brush.box(face, None, "accent", face.width() / 5, 4)
    paint_portrait(brush, face.adjusted(6, 6, -6, -6), first)
    top, under = _two_lines(room.adjusted(face.width() + 16, 0, 0, 0))
    if others:
        names = ", ".join(who.name for who in view.acting)
        if brush.look.width(names, 36, True) > top.width():
            names = f"{first.name} {words('players.more', count=len(others))}"
        brush.text(top, names, "plain", fitting_size(brush.look, names, top.width(), 50), True)
    else:
        paint_name(brush, top, first, 50)
    if view.next:
        following = words("change.value", field=words("players.next"), value=view.next)
        size = fitting_size(brush.look, following, under.width(), 28, False)
        brush.text(under, following, "muted", size)


def paint_timer(brush: Brush, room: QRect, reading: Reading) -> None:
    words = brush.look.words
    top, under = _two_lines(room.adjusted(12, 2, -12, -2))
    clock = f"{reading.left // 60}:{reading.left % 60:02}"
    if not reading.left:
        brush.box(room, "bad", radius=12)
        brush.text(top, clock, "panel", 48, True, CENTRE)
        brush.text(under, words("players.timer.up"), "panel", LEAST, True, CENTRE)
        return
    ink = "muted" if reading.paused else "accent" if reading.left <= 10 else "good"
    brush.box(room, "panel", radius=12)
    brush.text(top, clock, ink, 48, True, CENTRE)
    if reading.paused:
        brush.text(under, words("players.timer.paused"), "plain", LEAST, True, CENTRE)
    else:
        brush.bar(under.adjusted(0, 8, 0, -12), reading.left / reading.duration, ink)


def _two_lines(room: QRect) -> tuple[QRect, QRect]:
    top = QRect(room.x(), room.y(), room.width(), _FIRST_LINE)
    return top, room.adjusted(0, _FIRST_LINE, 0, 0)
