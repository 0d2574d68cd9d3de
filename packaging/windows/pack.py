"""A per-user installer. It is signed if WINDOWS_CERTIFICATE names a .pfx file."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from steps import DIST, EXTRAS, FROZEN, PACKAGING, VERSION, run, self_test

FORMATS = ("exe",)
PROGRAMS = Path(os.environ.get("PROGRAMFILES(X86)", ""))


def pack(formats: list[str]) -> Iterator[Path]:
    folder = FROZEN / "escarmouche"
    sign(folder / "escarmouche.exe", folder / "console.exe")
    # A terminal prefers .com to .exe, so `escarmouche` typed there prints.
    (folder / "console.exe").rename(folder / "escarmouche.com")
    self_test(folder / "escarmouche.com")
    installer = DIST / f"escarmouche-{VERSION}-setup.exe"
    values = {
        "VERSION": VERSION,
        "SOURCE": folder,
        "ICON": EXTRAS / "escarmouche.ico",
        "OUT": installer,
    }
    makensis = shutil.which("makensis") or PROGRAMS / "NSIS" / "makensis.exe"
    run(
        makensis,
        "-V2",
        *(f"-D{name}={value}" for name, value in values.items()),
        PACKAGING / "windows" / "installer.nsi",
    )
    sign(installer)
    yield installer


def sign(*files: Path) -> None:
    if certificate := os.environ.get("WINDOWS_CERTIFICATE"):
        tool = max((PROGRAMS / "Windows Kits" / "10" / "bin").glob("*/x64/signtool.exe"))
        stamp = (
            ("/tr", server, "/td", "SHA256")
            if (server := os.environ.get("WINDOWS_TIMESTAMP_URL"))
            else ()
        )
        password = os.environ.get("WINDOWS_CERTIFICATE_PASSWORD", "")
        run(tool, "sign", "/fd", "SHA256", "/f", certificate, "/p", password, *stamp, *files)
