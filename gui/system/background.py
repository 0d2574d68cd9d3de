"""Runs a long computation a few milliseconds at a time, between the window's own events.

It has a thread only so that it can be paused anywhere. The two never run at once, since a busy
Python thread would make each of the window's calls wait for the interpreter.
"""

from collections.abc import Callable
from threading import Semaphore, Thread
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from escarmouche.gui.system.after_paint import AfterPaint

#: In seconds. It is the longest that a key waits for work that ticks often.
_SLICE = 0.003
#: The window paints what the GM has just done before any of this starts.
_HEAD_START_MS = 15

Tick = Callable[[], None]


class _Abandoned(BaseException):
    pass


class _Job:
    def __init__(self, work: Callable[[Tick], None]) -> None:
        self.over = self.abandoned = False
        self.error: Exception | None = None
        self._deadline = 0.0
        self._its_turn, self._our_turn = Semaphore(0), Semaphore(0)
        Thread(target=self._run, args=(work,), daemon=True).start()

    def advance(self) -> None:
        if not self.over:
            self._deadline = monotonic() + _SLICE
            self._its_turn.release()
            self._our_turn.acquire()

    def abandon(self) -> None:
        self.abandoned = True
        self.advance()

    def _tick(self) -> None:
        if monotonic() > self._deadline:
            self._our_turn.release()
            self._its_turn.acquire()
        if self.abandoned:
            raise _Abandoned

    def _run(self, work: Callable[[Tick], None]) -> None:
        self._its_turn.acquire()
        try:
            if not self.abandoned:
                work(self._tick)
        except _Abandoned:
            pass
        except Exception as error:
            self.error = error
        self.over = True
        self._our_turn.release()


class BackgroundWork(QObject):
    """Runs one job at a time, which must not use Qt. `progressed` follows each slice of it."""

    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Callable[[Tick], None] | None = None
        self._jobs: list[_Job] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)
        self._head_start = AfterPaint(self, _HEAD_START_MS, self._advance)
        self.destroyed.connect(lambda _=None, jobs=self._jobs: [job.abandon() for job in jobs])

    @property
    def busy(self) -> bool:
        return self._head_start.pending or self._timer.isActive()

    def start(self, work: Callable[[Tick], None] | None) -> None:
        """Drop what was under way, and begin this unless it is None."""
        while self._jobs:
            self._jobs.pop().abandon()
        self._work = work
        self._timer.stop()
        self._head_start.stop()
        if work:
            self._head_start.start()

    def _advance(self) -> None:
        if not self._jobs and self._work:
            self._jobs.append(_Job(self._work))
        job = self._jobs[0]
        job.advance()
        if job.error:
            raise job.error
        if not job.over:
            self._timer.start(0)
        self.progressed.emit()
