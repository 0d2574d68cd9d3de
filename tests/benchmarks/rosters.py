"""Importing a long roster into the library."""

import io
import time
from contextlib import redirect_stdout

from escarmouche.gui.launcher import main


def seconds(folder, rows):
    lines = (f"Orc {n};{n % 20 + 1};{n % 3};hache {n} D+{n % 5} | Coupure" for n in range(rows))
    (folder / "roster.csv").write_text(
        "\n".join(["Nom;Souffle;Armure;Arme", *lines]), encoding="utf-8"
    )
    start = time.perf_counter()
    with redirect_stdout(io.StringIO()):
        assert main(["import", str(folder / "roster.csv"), "--ruleset", "skeranan"]) == 0
    return time.perf_counter() - start


def measure(folder):
    short, long = seconds(folder, 1000), seconds(folder, 10_000)
    yield (
        "Importing 10,000 rows",
        f"{long:.1f} s",
        f"1,000 rows, {short:.2f} s",
        f"{long / short:.1f} ×",
    )
