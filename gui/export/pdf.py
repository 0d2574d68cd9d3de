"""Writes a report as a PDF with numbered pages and bookmarks, or as pictures of its pages."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain, islice
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)

from escarmouche.core.records import record
from escarmouche.core.reports.blocks import Block
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.core.words.messages import Refusal, say
from escarmouche.gui.export.design import SMALL, Designer
from escarmouche.gui.export.pages import PT, Page, paginate
from escarmouche.gui.export.typography import font_of

_FOOTER = 16 * PT
#: Pages are held back to be counted, up to this many. A longer report's footer has no total.
_MOST_COUNTED = 20
PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}


@record
class _Bookmark:
    depth: int
    text: str
    page: int
    #: In points, from the foot of the sheet.
    height: float


def write_pdf(blocks: Iterable[Block], words: Catalogue, path: Path, paper: str) -> None:
    """Write the blocks, of which the first is the title."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["escarmouche"])
    # Qt does not say why a write fails, so it writes to memory and Python to the disk.
    buffer = QBuffer()
    writer, blocks = _writer(buffer, paper), iter(blocks)
    title = next(blocks)
    writer.setTitle(title.text)
    writer.setCreator(words("app.name"))
    layout = writer.pageLayout()
    top = layout.fullRectPoints().height() - layout.marginsPoints().top()
    pages = _pages(chain([title], blocks), writer)
    first_pages = list(islice(pages, _MOST_COUNTED + 1))
    footer = "report.page" if len(first_pages) <= _MOST_COUNTED else "story.page"
    painter, bookmarks = QPainter(), []
    if not painter.begin(writer):
        raise Refusal(say("file.pdf_failed"))
    try:
        for number, page in enumerate(chain(first_pages, pages)):
            if number:
                writer.newPage()
            _paint_page(painter, page)
            label = words(footer, page=number + 1, pages=len(first_pages))
            _paint_footer(painter, writer, title.text, label)
            bookmarks += [
                _Bookmark(*each.piece.bookmark, number, top - each.y / PT)
                for each in page
                if each.piece.bookmark
            ]
    finally:
        painter.end()
    path.write_bytes(_with_bookmarks(_with_true_spaces(bytes(buffer.data().data())), bookmarks))


def page_images(blocks: Iterable[Block], paper: str, width: int) -> Iterator[QImage]:
    """The same pages as pictures, for a preview."""
    buffer = QBuffer()
    writer = _writer(buffer, paper)
    layout = writer.pageLayout()
    sheet, scale = layout.fullRectPixels(72 * PT), width / layout.fullRectPixels(72 * PT).width()
    for page in _pages(blocks, writer):
        image = QImage(width, round(sheet.height() * scale), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(scale, scale)
            painter.translate(layout.paintRectPixels(72 * PT).topLeft())
            _paint_page(painter, page)
        yield image


def _writer(buffer: QBuffer, paper: str) -> QPdfWriter:
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(72 * PT)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF(15, 13, 15, 9), QPageLayout.Unit.Millimeter)
    return writer


def _pages(blocks: Iterable[Block], writer: QPdfWriter) -> Iterator[Page]:
    return paginate(Designer(writer).pieces(blocks), writer.width(), writer.height() - _FOOTER)


def _paint_page(painter: QPainter, page: Page) -> None:
    for each in page:
        painter.translate(each.x, each.y)
        each.piece.paint(painter)
        painter.translate(-each.x, -each.y)


def _paint_footer(painter: QPainter, writer: QPdfWriter, title: str, page: str) -> None:
    painter.setFont(font_of(SMALL))
    painter.setPen(QColor(SMALL.ink))
    rect = QRectF(0, writer.height() - _FOOTER, writer.width(), _FOOTER)
    title = painter.fontMetrics().elidedText(
        title, Qt.TextElideMode.ElideRight, writer.width() * 3 // 4
    )
    painter.drawText(rect, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, title)
    painter.drawText(rect, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, page)


def _with_true_spaces(pdf: bytes) -> bytes:
    """Qt declares the glyph of the space as a tab, so a search for two words would fail."""
    glyph_map = re.compile(rb"beginbfrange\n[<>\[\]0-9A-F\s]+endbfrange")
    tab = re.compile(rb"(?m)^(?P<glyphs><\w{4}> <\w{4}> \[?(?:<\w{4}> )*)<0009>")
    return glyph_map.sub(lambda found: tab.sub(rb"\g<glyphs><0020>", found[0]), pdf)


def _with_bookmarks(pdf: bytes, bookmarks: Iterable[_Bookmark]) -> bytes:
    """Add the bookmarks, which Qt cannot write. A preview does without this slow import."""
    from pypdf import PdfWriter
    from pypdf.generic import Fit, IndirectObject

    writer, written = PdfWriter(BytesIO(pdf), incremental=True), BytesIO()
    parents: list[tuple[int, IndirectObject]] = []
    for each in bookmarks:
        parents = [(depth, item) for depth, item in parents if depth < each.depth]
        parent = parents[-1][1] if parents else None
        item = writer.add_outline_item(
            title=each.text, page_number=each.page, parent=parent, fit=Fit.xyz(top=each.height)
        )
        parents.append((each.depth, item))
    writer.write(written)
    return written.getvalue()
