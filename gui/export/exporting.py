"""Exports a fight in the format that the file's extension names. Only a PDF loads Qt."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from escarmouche.core.history.tree import History
from escarmouche.core.reports.blocks import Block
from escarmouche.core.reports.export import PLAIN_WRITERS, export
from escarmouche.core.reports.report import WHOLE, Edition, report
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.gui.system import platform_check

#: Is told how much is done, from 0 to 1. It may raise, which abandons the export.
Progress = Callable[[float], None]
_BLOCKS_PER_REPORT = 100


def export_fight(
    histories: Sequence[History],
    words: Catalogue,
    path: Path,
    edition: Edition = WHOLE,
    paper: str = "A4",
    progress: Progress = lambda done: None,
    title: str = "",
) -> None:
    expected = 1 + sum(1 for history in histories for step in history.steps for _ in step.notes)

    def counted() -> Iterator[Block]:
        for number, block in enumerate(report(histories, words, edition, title)):
            if not number % _BLOCKS_PER_REPORT:
                progress(min(1, number / expected))
            yield block
        progress(1)

    def pdf(blocks: Iterable[Block], words: Catalogue, path: Path) -> None:
        if "PySide6.QtGui" not in sys.modules:
            platform_check.prepare(display="unused")
        from escarmouche.gui.export.pdf import write_pdf

        write_pdf(blocks, words, path, paper)

    export(counted(), words, path, {".pdf": pdf, **PLAIN_WRITERS})
