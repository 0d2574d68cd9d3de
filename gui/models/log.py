"""The log of the steps in force. A line is put into words only when it is looked at."""

from PySide6.QtCore import QAbstractListModel, QObject, Qt, Signal

from escarmouche.core.catalogue import Catalogue
from escarmouche.core.events import Noted
from escarmouche.core.history import Step
from escarmouche.core.report import Block, Reporter
from escarmouche.gui.controller import Controller
from escarmouche.gui.models.rows import ROOT, Index, described


class LogModel(QAbstractListModel):
    refreshed = Signal()

    def __init__(self, controller: Controller, words: Catalogue, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._words = words
        self._steps: list[Step] = []
        #: Each line, with the position of its step in the history.
        self._notes: list[tuple[int, Noted]] = []
        self._blocks: dict[int, Block] = {}
        self._names: list[str] = []
        #: The steps whose folded lines are shown, by id.
        self._unfolded: set[int] = set()
        controller.changed.connect(self.refresh)
        self.refresh()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._notes)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.ToolTipRole:
            return (
                self._words("journal.unfold")
                if self._notes[index.row()][1].style == "summary"
                else None
            )
        block = self.block(index.row())
        return described([text for text in (block.text, block.details) if text], role)

    def block(self, row: int) -> Block:
        if row not in self._blocks:
            reporter = Reporter(self._controller.ruleset, self._controller.fight, self._words)
            self._blocks[row] = reporter.note(self._notes[row][1])
        return self._blocks[row]

    def is_unfolded(self, row: int) -> bool:
        return self._steps[self._notes[row][0]].id in self._unfolded

    def toggle(self, row: int) -> None:
        """Show or hide the lines under a summary."""
        position, note = self._notes[row]
        if note.style == "summary":
            self._unfolded ^= {self._steps[position].id}
            later = self._steps[position:]
            self._cut(position)
            self._append(later)

    def refresh(self) -> None:
        history = self._controller.session.history
        shared = min(len(self._steps), history.head + 1)
        while shared and self._steps[shared - 1] is not history.line[shared - 1]:
            shared -= 1
        self._cut(shared)
        self._append(history.line[shared : history.head + 1])
        names = [who.name for who in history.fight.combatants.values()]
        if names != self._names and self._notes:
            self._blocks.clear()
            self.dataChanged.emit(self.index(0), self.index(len(self._notes) - 1))
        self._names = names
        self.refreshed.emit()

    def _cut(self, position: int) -> None:
        del self._steps[position:]
        kept = len(self._notes)
        while kept and self._notes[kept - 1][0] >= position:
            kept -= 1
        if kept < len(self._notes):
            self.beginRemoveRows(ROOT, kept, len(self._notes) - 1)
            del self._notes[kept:]
            self._blocks = {row: block for row, block in self._blocks.items() if row < kept}
            self.endRemoveRows()

    def _append(self, steps: list[Step]) -> None:
        placed = enumerate(steps, len(self._steps))
        notes = [
            (position, note)
            for position, step in placed
            for note in step.notes
            if not note.folded or step.id in self._unfolded
        ]
        self._steps += steps
        if notes:
            self.beginInsertRows(ROOT, len(self._notes), len(self._notes) + len(notes) - 1)
            self._notes += notes
            self.endInsertRows()
