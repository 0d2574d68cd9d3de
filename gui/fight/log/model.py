"""The log of the steps in force. A line is put into words only when it is looked at."""

from bisect import bisect_left
from time import monotonic

from PySide6.QtCore import QAbstractListModel, QObject, Qt, QTimer, Signal

from escarmouche.core.fight.events import Noted
from escarmouche.core.history.tree import Step
from escarmouche.core.reports.blocks import Block
from escarmouche.core.reports.gm_report import Reporter
from escarmouche.core.validation.models import folded
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.core.words.messages import mentions
from escarmouche.gui.controller import Controller
from escarmouche.gui.widgets.rows_model import ROOT, Index, described

#: A search reads from the newest line back, for this many seconds between two repaints.
_SLICE = 0.008
_MOST_BLOCKS = 2000

#: A line, with the position of its step in the history.
Line = tuple[int, Noted]


class LogModel(QAbstractListModel):
    refreshed = Signal()
    #: A search has found older lines.
    grew = Signal()

    def __init__(self, controller: Controller, words: Catalogue, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._words = words
        self._steps: list[Step] = []
        self._lines: list[Line] = []
        self._blocks: dict[int, tuple[Noted, Block]] = {}
        self._names: list[str] = []
        #: The steps whose folded lines are shown, by id.
        self._unfolded: set[int] = set()
        self._wanted: list[str] = []
        self._who = ""
        #: How many of the oldest steps the search has yet to read.
        self._unread = 0
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._search_on)
        controller.changed.connect(self.refresh)
        self.refresh()

    @property
    def filtered(self) -> bool:
        return bool(self._wanted or self._who)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._lines)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.ToolTipRole:
            summary = self._lines[index.row()][1].style == "summary"
            return self._words("journal.unfold" if summary else "journal.menu")
        block = self.block(index.row())
        return described([text for text in (block.text, block.details) if text], role)

    def block(self, row: int) -> Block:
        note = self._lines[row][1]
        if id(note) not in self._blocks:
            if len(self._blocks) > _MOST_BLOCKS:
                self._blocks.clear()
            # The note is kept with its block, so that its id cannot pass to another.
            self._blocks[id(note)] = note, self._worded(note)
        return self._blocks[id(note)][1]

    def position_of(self, row: int) -> int:
        return self._lines[row][0]

    def is_unfolded(self, row: int) -> bool:
        return self._steps[self._lines[row][0]].id in self._unfolded

    def toggle(self, row: int) -> None:
        """Show or hide the lines under a summary."""
        position, note = self._lines[row]
        if note.style == "summary" and not self.filtered:
            self._unfolded ^= {self._steps[position].id}
            later = self._steps[position:]
            self._cut(position)
            self._append(later)

    def filter(self, text: str, who: str) -> None:
        """Keep the lines that hold every word, and that name this combatant if one is given."""
        self._wanted, self._who = folded(text).split(), who
        steps = self._steps[:]
        self._cut(0)
        if self.filtered:
            self._steps, self._unread = steps, len(steps)
            self._search_on()
        else:
            self._append(steps)
        self.refreshed.emit()

    def refresh(self) -> None:
        history = self._controller.session.history
        shared = min(len(self._steps), history.head + 1)
        while shared and self._steps[shared - 1] is not history.line[shared - 1]:
            shared -= 1
        self._cut(shared)
        self._append(history.line[shared : history.head + 1])
        names = [who.name for who in history.fight.combatants.values()]
        if names != self._names and self._lines:
            self._blocks.clear()
            self.dataChanged.emit(self.index(0), self.index(len(self._lines) - 1))
        self._names = names
        self.refreshed.emit()

    def _worded(self, note: Noted) -> Block:
        return Reporter(self._controller.ruleset, self._controller.fight, self._words).note(note)

    def _shows(self, step: Step, note: Noted) -> bool:
        if not self.filtered:
            return not note.folded or step.id in self._unfolded
        if self._who and self._who not in mentions(note.message):
            return False
        block = self._worded(note) if self._wanted else None
        text = folded(f"{block.text} {block.details}") if block else ""
        return all(word in text for word in self._wanted)

    def _search_on(self) -> None:
        """Search older steps for a moment. A round's heading is kept only above a match."""
        found: list[Line] = []
        deadline = monotonic() + _SLICE
        while self._unread and monotonic() < deadline:
            self._unread -= 1
            step = self._steps[self._unread]
            for note in reversed(list(step.notes)):
                below = found[-1:] or self._lines[:1]
                heads = note.style == "round" and below and below[0][1].style != "round"
                if heads or self._shows(step, note):
                    found.append((self._unread, note))
        if found:
            self.beginInsertRows(ROOT, 0, len(found) - 1)
            self._lines[:0] = reversed(found)
            self.endInsertRows()
            self.grew.emit()
        if self._unread:
            self._timer.start()

    def _cut(self, position: int) -> None:
        del self._steps[position:]
        self._unread = min(self._unread, position)
        kept = bisect_left(self._lines, position, key=lambda line: line[0])
        if kept < len(self._lines):
            self.beginRemoveRows(ROOT, kept, len(self._lines) - 1)
            del self._lines[kept:]
            self.endRemoveRows()

    def _append(self, steps: list[Step]) -> None:
        placed = enumerate(steps, len(self._steps))
        lines = [
            (at, note) for at, step in placed for note in step.notes if self._shows(step, note)
        ]
        self._steps += steps
        if lines:
            self.beginInsertRows(ROOT, len(self._lines), len(self._lines) + len(lines) - 1)
            self._lines += lines
            self.endInsertRows()
