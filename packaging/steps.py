"""What the builds of every system share."""

import re
import subprocess
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
EXTRAS, FROZEN = BUILD / "extras", BUILD / "frozen"

_INIT = (PACKAGING / "root" / "escarmouche" / "__init__.py").read_text(encoding="utf-8")
VERSION = re.findall(r'__version__ = "(.+)"', _INIT)[0]


def run(*command: object, **options: object) -> None:
    try:
        subprocess.run(list(map(str, command)), check=True, **options)
    except FileNotFoundError:
        raise SystemExit(f"The build needs {command[0]}, which is not installed.") from None


def self_test(program: Path) -> None:
    run(program, "--self-test", BUILD / "self-test", "--lang", "en", timeout=600)
