"""Runs a command of the first release, taken from this repository's history."""

import io
import os
import subprocess
import sys
import tarfile
import time
from pathlib import Path

COMMIT = "d65b182"
ROOT = Path(__file__).parents[2]


def unpack(folder):
    """Give the folder from which the first release is imported."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, capture_output=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / "first-release")
    return folder / "first-release" / "packaging" / "root"


def timed_command(root, *arguments):
    """Run `escarmouche` from this folder, and return its seconds and what it printed."""
    environment = {**os.environ, "PYTHONPATH": str(root)}
    command = [sys.executable, "-m", "escarmouche", *map(str, arguments)]
    start = time.perf_counter()
    done = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
    return time.perf_counter() - start, done.stdout
