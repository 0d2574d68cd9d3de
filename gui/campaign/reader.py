"""Reads a campaign's fights between the window's events, since a long one takes a second."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from escarmouche.core.history.tree import Tick
from escarmouche.core.library.campaign_summary import FightSummary, summary_of
from escarmouche.core.library.campaigns import Campaign
from escarmouche.core.words.messages import Refusal
from escarmouche.gui.system.background import BackgroundWork

#: What each fight gave: its summary, or why it cannot be read.
Found = dict[Path, FightSummary | Refusal]


class FightReader(QObject):
    #: More fights are in `found`.
    progressed = Signal()
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.found: Found = {}
        self._told = 0
        self._work = BackgroundWork(self)
        self._work.progressed.connect(self._tell)

    def read(self, campaign: Campaign, paths: Sequence[Path]) -> None:
        """Forget what was found, and read these fights in their order."""
        self.found, self._told = {}, 0
        self._work.start(partial(_read, campaign, tuple(paths), self.found))

    def _tell(self) -> None:
        if len(self.found) > self._told:
            self._told = len(self.found)
            self.progressed.emit()
        if not self._work.busy:
            self.finished.emit()


def _read(campaign: Campaign, paths: Sequence[Path], found: Found, tick: Tick) -> None:
    for path in paths:
        try:
            found[path] = summary_of(campaign, path, tick)
        except Refusal as refusal:
            found[path] = refusal
