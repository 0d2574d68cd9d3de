"""Collects Python's garbage in the pause after a key press, so that no press waits for it."""

import gc

from PySide6.QtCore import QObject

from escarmouche.gui.system.after_paint import AfterPaint

#: Later than the paint and the phones' pages, and sooner than the next key.
_PAUSE_MS = 80
#: Python collects by itself only after this many new objects, far more than a press makes.
_MOST_NEW_OBJECTS = 30_000
#: A full collection costs several frames, so it comes after this many partial ones.
_PARTIAL_COLLECTIONS = 100


def collect_seldom() -> None:
    gc.set_threshold(_MOST_NEW_OBJECTS, 2, _PARTIAL_COLLECTIONS)


def collector(parent: QObject) -> AfterPaint:
    """Make the timer to start at each change. It collects when no other change follows."""
    return AfterPaint(parent, _PAUSE_MS, _collect)


def _collect() -> None:
    full = gc.get_count()[2] >= _PARTIAL_COLLECTIONS
    gc.collect(2 if full else 1)
