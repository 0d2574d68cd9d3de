"""Runs the benchmarks, each beside its floor, and prints a Markdown table.

    .venv/bin/python tests/benchmarks/run.py [NAME ...]

With a display the window is a real one; without, Qt paints offscreen.
"""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

BENCHMARKS = (
    "launch",
    "actions",
    "lengths",
    "crowds",
    "campaigns",
    "forecasts",
    "rosters",
    "phones",
)

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    print("| Work | Measured | Beside | Comparison |\n|---|---|---|---|")
    for name in sys.argv[1:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["ESCARMOUCHE_HOME"] = folder
            for line in import_module(f"benchmarks.{name}").measure(Path(folder)):
                print(f"| {' | '.join(line)} |", flush=True)
