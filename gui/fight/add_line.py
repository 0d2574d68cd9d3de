"""The line that adds combatants to the fight."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence

from escarmouche.gui.controller import Controller
from escarmouche.gui.fight.roster import Roster
from escarmouche.gui.look.look import Look
from escarmouche.gui.widgets.entry import EntryLine, crowd_example
from escarmouche.gui.widgets.rows_model import tooltip

_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class AddLine(EntryLine):
    """An entry line that keeps the focus after adding, and says how to leave it."""

    def __init__(self, look: Look, controller: Controller, roster: Roster) -> None:
        words = look.words
        super().__init__(look, words("roster.quick"), words("add_line.placeholder"), roster.muster)
        self._controller = controller
        self.preview, self.complete = roster.preview, roster.complete
        self.setToolTip(tooltip(words("roster.help", field=roster.main_field)))
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._show_help)
        controller.changed.connect(self._show_help)

    @property
    def is_waiting(self) -> bool:
        """Whether the cursor is here, with nothing typed."""
        return self.window().focusWidget() is self.field and not self.field.text()

    def after_acting(self) -> None:
        """Stay for the next name, unless the newcomer has dice to roll."""
        if self._controller.asked:
            self.left.emit()
        else:
            self.field.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._show_help()
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # An empty field would swallow undo, which is meant for the last addition.
            return not self.field.text() and any(map(event.matches, _HISTORY_KEYS))
        return False

    def _show_help(self) -> None:
        if self.field.text():
            return
        words, fight, lines = self._look.words, self._controller.fight, []
        if self.is_waiting:
            example = crowd_example(self._look, self._controller.game)
            lines.append(words("add_line.example", example=example))
            if fight.combatants:
                key = "add_line.then_play" if fight.turn.round else "add_line.then_start"
                lines.append(words(key))
        self.message.show_text("\n".join(lines), "muted")
