"""Shares simulations out among the cores, in other processes."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Sequence
from math import inf
from time import monotonic

from escarmouche.core.messages import Refusal, say
from escarmouche.core.simulation import Results, play_some
from escarmouche.core.state import AnyFight

_BATCH = 25
_WATCH = 0.5

Task = tuple[int, str, AnyFight, int, range]


class Workers:
    """`results` has one entry for each fight, and grows with each call to `collect`."""

    def __init__(
        self, game: str, fights: Sequence[AnyFight], runs: int, seed: int, cores: int | None = None
    ) -> None:
        self.results = [Results() for _ in fights]
        batches = [range(first, min(runs, first + _BATCH)) for first in range(0, runs, _BATCH)]
        tasks = [
            (n, game, fight, seed, batch) for batch in batches for n, fight in enumerate(fights)
        ]
        self._left = len(tasks)
        # Forking a process that holds Qt is unsafe, and Windows cannot.
        context = multiprocessing.get_context("spawn")
        others = multiprocessing.active_children()
        self._pool = context.Pool(min(cores or os.cpu_count() or 1, len(tasks), 60), _step_back)
        self._processes = [p for p in multiprocessing.active_children() if p not in others]
        self._finished = self._pool.imap_unordered(_work, tasks)

    def collect(self, patience: float = inf) -> bool:
        """Add what comes in within so many seconds, and say whether all is done."""
        deadline = monotonic() + patience
        while self._left:
            try:
                number, results = self._finished.next(min(patience, _WATCH))
            except multiprocessing.TimeoutError:
                # The pool replaces a worker that dies, but not the batch that it held.
                if not all(process.is_alive() for process in self._processes):
                    raise Refusal(say("simulation.interrupted")) from None
                if monotonic() >= deadline:
                    return False
                continue
            self.results[number] += results
            self._left -= 1
        return True

    def close(self) -> None:
        self._pool.terminate()
        self._pool.join()


def _step_back() -> None:
    """A worker yields to the window, and leaves Ctrl+C to its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The rules make no cycles, and all that is loaded by now is there to stay.
    gc.freeze()
    gc.set_threshold(50_000)
    if hasattr(os, "nice"):
        os.nice(5)


def _work(task: Task) -> tuple[int, Results]:
    return task[0], play_some(*task[1:])
