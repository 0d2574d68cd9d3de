"""Exports a fight in the format that the file's extension names. Only a PDF loads Qt."""

import sys
from collections.abc import Sequence
from pathlib import Path

from escarmouche.core.catalogue import Catalogue
from escarmouche.core.export import PLAIN_WRITERS, export
from escarmouche.core.history import History
from escarmouche.core.report import Block, report
from escarmouche.gui import platform_check


def export_fight(history: History, words: Catalogue, path: Path, *, players: bool = False) -> None:
    export(
        report(history, words, players=players), words, path, {".pdf": _write_pdf, **PLAIN_WRITERS}
    )


def _write_pdf(blocks: Sequence[Block], words: Catalogue, path: Path) -> None:
    if "PySide6.QtGui" not in sys.modules:
        platform_check.prepare(display="unused")
    from escarmouche.gui.pdf import write_pdf

    write_pdf(blocks, words, path)
