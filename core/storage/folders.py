"""Where the user's fights, settings and error log are kept."""

import os
import re
import sys
from itertools import count
from pathlib import Path

import platformdirs

from escarmouche.core.storage.fight_file import SUFFIX
from escarmouche.core.validation.disk import file_refusal

#: Names a folder that replaces the user's data folder, for a portable copy or for tests.
HOME_VARIABLE = "ESCARMOUCHE_HOME"

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]+')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)", re.IGNORECASE)


def data_folder() -> Path:
    chosen = os.environ.get(HOME_VARIABLE)
    folder = Path(chosen) if chosen else platformdirs.user_data_path("Escarmouche", False)
    return folder.resolve()


def fights_folder() -> Path:
    return data_folder() / "fights"


def file_stem(title: str) -> str:
    """A title as a file name that every system accepts, and that is never a path."""
    # Under a locale that is not Unicode, the system has no way to name some letters.
    encoding = sys.getfilesystemencoding()
    title = title.encode(encoding, "replace").decode(encoding)
    stem = " ".join(_FORBIDDEN.sub(" ", title).split())[:50].strip(". ")
    return f"_{stem}" if not stem or _WINDOWS_DEVICES.match(stem) else stem


def new_fight_path(title: str, folder: Path | None = None) -> Path:
    """Find a free name in a folder, by default the fights folder. It is created if need be."""
    folder, stem = folder or fights_folder(), file_stem(title)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_refusal(folder, error) from None
    names = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
    return next(path for name in names if not os.path.lexists(path := folder / f"{name}{SUFFIX}"))
