"""How playing, opening, exporting and a key press grow with the length of a fight."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from random import Random

from benchmarks.actions import presses, window, worst
from escarmouche.core.fight.commands import Command
from escarmouche.core.play.engine import run
from escarmouche.core.rulesets import RULESETS
from escarmouche.core.scripts.samples import open_sample
from escarmouche.core.table.answers import Answers
from support.scripted import EN

# Each runs in a process of its own, and prints its seconds and its peak of memory.
MEASURED = """
import sys, time
from pathlib import Path
from benchmarks import lengths
from escarmouche.core.storage.session import Session
from escarmouche.gui.app.application import application
from escarmouche.gui.export.exporting import export_fight
def peak():
    line = next(line for line in open("/proc/self/status") if "VmHWM" in line)
    return int(line.split()[1]) / 1024
path, steps = Path(sys.argv[1]), int(sys.argv[2])
application()
start = time.perf_counter()
{work}
print(time.perf_counter() - start, peak())
"""
WORK = {
    "Playing": "lengths.long_fight(path, steps)",
    "Opening": "Session.open(path)",
    "Opening and exporting to PDF": "history = Session.open(path).history\n"
    "export_fight([history], lengths.EN, path.with_suffix('.pdf'))",
}


def long_fight(path, steps):
    """The Skeranan sample, attack after attack. Everyone is made whole every few rounds."""
    game, random = RULESETS[0], Random(1)
    with closing(open_sample(game, EN, path)) as session:
        fight, batch = session.fight, []
        for number in range(steps):
            who, hurt = fight.active, [w for w in fight.combatants.values() if w.status.out]
            foes = [w for w in fight.standing if who and w.profile.side != who.profile.side]
            command = (foes and game.usual_attack(fight, who, random.choice(foes))) or Command(
                "next" if number else "start"
            )
            if hurt:
                command = Command(
                    "set", {"actor": hurt[0].id, "values": {"wounds": [], "breath": 10}}
                )
            batch.append(run(game, fight, command, Answers(random)))
            fight = batch[-1].fight
            if len(batch) == 100:
                session.commit(batch)
                batch = []


def alone(work, path, steps):
    command = [sys.executable, "-c", MEASURED.format(work=work), str(path), str(steps)]
    return map(
        float, subprocess.check_output(command, cwd=sys.path[0], stderr=subprocess.DEVNULL).split()
    )


def measure(folder):
    for name, work in WORK.items():
        (short, little), (long, much) = (alone(work, folder / str(n), n) for n in (1000, 10_000))
        beside = f"1,000 steps, {short:.2f} s, {little:.0f} MB"
        yield (
            f"{name} 10,000 steps",
            f"{long:.2f} s, {much:.0f} MB",
            beside,
            f"{long / short:.1f} ×, {much / little:.1f} ×",
        )
        if name == "Opening":
            start = time.perf_counter()
            with closing(sqlite3.connect(folder / "10000")) as connection:
                rows = [
                    json.loads(body) for (body,) in connection.execute("SELECT body FROM steps")
                ]
            floor = time.perf_counter() - start
            yield (
                "The same",
                f"{long:.2f} s",
                f"reading and decoding {len(rows) - 1:,} rows, {floor:.2f} s",
                f"{long / floor:.1f} ×",
            )
    times = []
    for steps in (100, 20_000):
        long_fight(folder / f"keys-{steps}", steps)
        gm = window(folder / f"keys-{steps}")
        times.append(worst([each for series in presses(gm).values() for each in series]))
        gm.quit()
    yield (
        "A key press at step 20,000",
        f"{times[1]:.0f} ms",
        f"step 100, {times[0]:.0f} ms",
        f"{times[1] / times[0]:.1f} ×",
    )
