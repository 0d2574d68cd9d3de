"""The commands of the View menu: language, theme, zoom and the players' screen."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from escarmouche.core.words.messages import say
from escarmouche.gui.system.settings import ZOOMS
from escarmouche.gui.widgets.context import Context

if TYPE_CHECKING:
    from escarmouche.gui.players.screen import PlayersScreen

#: The players' screen follows this long after a change, so that the GM's window is painted first.
_PLAYERS_DELAY_MS = 30


class ViewActions(QObject):
    #: A setting of the look has changed. Carries whether it was the language.
    changed = Signal(bool)

    def __init__(self, context: Context) -> None:
        super().__init__(context.parent)
        self._context, self.settings = context, context.settings
        self.players: PlayersScreen | None = None
        self._shown_file: Path | None = None
        self.players_delay = QTimer(self, singleShot=True, interval=_PLAYERS_DELAY_MS)
        self.players_delay.timeout.connect(self._follow_fight)

    def change(self, **settings: object) -> None:
        self.settings.change(**settings)
        self.changed.emit("language" in settings)

    def zoom(self, steps: int) -> None:
        """Go up or down the zoom levels. Zero steps returns to the normal size."""
        current = self.settings.now.zoom
        if steps > 0 and self._context.look.zoom < current:
            self._context.notice.tell(say("notice.zoom_limit"), good=True)
            return
        level = sum(zoom < current for zoom in ZOOMS) + steps
        self.change(zoom=ZOOMS[max(0, min(len(ZOOMS) - 1, level))] if steps else 1)

    def shows_players(self) -> bool:
        return self.players is not None and self.players.isVisible()

    def toggle_players(self) -> None:
        from escarmouche.gui.players.screen import PlayersScreen

        self.players = self.players or PlayersScreen(self._context.look)
        if self.players.isVisible():
            self.players.close()
        else:
            self._present(self.players)
            self.players.show_beside(self._context.parent)

    def update_players(self) -> None:
        if not self.players_delay.isActive():
            self.players_delay.start()

    def set_timer(self, seconds: int) -> None:
        self.settings.change(turn_seconds=seconds)
        self._follow_fight()

    def has_timer(self) -> bool:
        return self.shows_players() and self.settings.now.turn_seconds > 0

    def timer_paused(self) -> bool:
        return self.players is not None and self.players.timer.paused

    def pause_timer(self) -> None:
        if self.players:
            self.players.timer.toggle_pause()
            self.players.read_timer()

    def _follow_fight(self) -> None:
        if self.players and self.players.isVisible():
            self._present(self.players)

    def _present(self, screen: "PlayersScreen") -> None:
        controller, seconds = self._context.controller, self.settings.now.turn_seconds
        file = controller.session.file.path if controller else None
        if file != self._shown_file:
            # Another fight may stand at the same round and turn.
            self._shown_file = file
            screen.timer.follow(None, seconds)
        history = controller.session.history.played if controller else None
        screen.present(self._context.look, history, seconds)
