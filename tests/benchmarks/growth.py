"""What the benchmarks of growth share: the same work, at one size and at ten times that."""

import gc
import time
from contextlib import contextmanager


class Stopwatch:
    """Keeps the best time of each named piece of work, at each size."""

    def __init__(self):
        self.best = {}

    @contextmanager
    def timing(self, name, size):
        # What earlier work has left behind is not this one's to collect.
        gc.collect()
        start = time.perf_counter()
        yield
        self.record(name, size, time.perf_counter() - start)

    def record(self, name, size, seconds):
        times = self.best.setdefault(name, {})
        times[size] = min(seconds, times.get(size, seconds))

    def lines(self, unit):
        for name, times in self.best.items():
            (few, short), (many, long) = sorted(times.items())
            yield (
                f"{name}, {many} {unit}",
                f"{long * 1000:,.0f} ms",
                f"{few} {unit}, {short * 1000:,.0f} ms",
                f"{long / short:.1f} ×",
            )
