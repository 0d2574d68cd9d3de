"""Collects Python's garbage in the pause after a key press, so that no press waits for it."""

import gc

from PySide6.QtCore import QObject

from escarmouche.gui.system.after_paint import AfterPaint

#: Later than the paint and the phones' pages, and sooner than the next key.
_PAUSE_MS = 80
#: A full collection may cost several frames. It waits for a lull, after many partial ones.
_LULL_MS, _PARTIAL_COLLECTIONS = 10_000, 100
#: Python collects by itself only after this many new objects, far more than a press makes.
_MOST_NEW_OBJECTS = 30_000


def collect_seldom() -> None:
    gc.set_threshold(_MOST_NEW_OBJECTS, 2, _PARTIAL_COLLECTIONS)


class Collector(QObject):
    """Collects garbage once `note_change` has not been called for a moment."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pause = AfterPaint(self, _PAUSE_MS, self._collect_recent)
        self._lull = AfterPaint(self, _LULL_MS, self._collect_all)

    def note_change(self) -> None:
        self._pause.start()
        self._lull.stop()

    def _collect_recent(self) -> None:
        gc.collect(1)
        if gc.get_count()[2] >= _PARTIAL_COLLECTIONS:
            self._lull.start()

    def _collect_all(self) -> None:
        gc.collect()
