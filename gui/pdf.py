"""Lays a report out on numbered pages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPen,
    QTextLayout,
    QTextOption,
)

from escarmouche.core.catalogue import Catalogue
from escarmouche.core.messages import Refusal, say
from escarmouche.core.report import Block

#: Device units in a point. Letters are placed on whole units, so a coarse grid spaces them badly.
PT = 10
INK, GREY = "#15181d", "#525c6b"
_FOOTER = 26 * PT


@dataclass(frozen=True)
class Style:
    """Sizes are in points. A heading is kept on the page of what follows it."""

    size: float
    before: float
    bold: bool = False
    italic: bool = False
    colour: str = INK
    indent: float = 0
    heading: bool = False
    ruled: bool = False


STYLES = {
    "title": Style(22, 0, bold=True, heading=True),
    "subtitle": Style(11, 2, colour=GREY),
    "heading": Style(14, 18, bold=True, heading=True, ruled=True),
    "subheading": Style(11, 10, bold=True, colour="#835200", heading=True),
    "line": Style(9.5, 4),
    "summary": Style(9.5, 4, bold=True, heading=True),
    "folded": Style(9, 3, indent=10),
    "gm": Style(9.5, 4, italic=True),
}
_DETAILS = Style(8, 0.5, colour=GREY, indent=10)


class Paragraph:
    """Plain text broken into lines. Nothing in it is ever read as markup."""

    def __init__(self, text: str, style: Style, writer: QPdfWriter) -> None:
        self.style = style
        self._layout = layout = QTextLayout(text, font_of(style), writer)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.beginLayout()
        self.height = style.before * PT
        while (line := layout.createLine()).isValid():
            line.setLineWidth(writer.width() - style.indent * PT)
            line.setPosition(QPointF(style.indent * PT, self.height))
            self.height += line.height()
        layout.endLayout()
        self.height += 4 * PT if style.ruled else 0

    def paint(self, painter: QPainter, top: float, width: int) -> None:
        painter.setPen(QPen(QColor(self.style.colour), PT / 2))
        self._layout.draw(painter, QPointF(0, top))
        if self.style.ruled:
            y = top + self.height - 2 * PT
            painter.drawLine(QPointF(0, y), QPointF(width, y))


def font_of(style: Style) -> QFont:
    font = QFont(QGuiApplication.font())
    font.setPointSizeF(style.size)
    font.setBold(style.bold)
    font.setItalic(style.italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # With ligatures, "fi" is one glyph and a search for the word finds nothing.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def write_pdf(blocks: Sequence[Block], words: Catalogue, path: Path) -> None:
    if QGuiApplication.instance() is None:
        QGuiApplication(["escarmouche"])
    # Qt does not say why a write fails, so it writes to memory and Python to the disk.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(72 * PT)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(20, 18, 20, 12), QPageLayout.Unit.Millimeter)
    writer.setTitle(blocks[0].text)
    writer.setCreator(words("app.name"))
    pages = list(_paginate(blocks, writer))
    painter = QPainter()
    if not painter.begin(writer):
        raise Refusal(say("file.pdf_failed"))
    try:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            top = 0.0
            for paragraph in (each for block in page for each in _paragraphs(block, writer)):
                paragraph.paint(painter, top, writer.width())
                top += paragraph.height
            footer = words("report.page", page=number, pages=len(pages))
            _paint_footer(painter, writer, blocks[0].text, footer)
    finally:
        painter.end()
    path.write_bytes(_with_true_spaces(bytes(buffer.data().data())))


def _with_true_spaces(pdf: bytes) -> bytes:
    """Qt declares the glyph of the space as a tab, so a search for two words would fail."""
    glyph_map = re.compile(rb"beginbfrange\n[<>\[\]0-9A-F\s]+endbfrange")
    tab = re.compile(rb"(?m)^(?P<glyphs><\w{4}> <\w{4}> \[?(?:<\w{4}> )*)<0009>")
    return glyph_map.sub(lambda found: tab.sub(rb"\g<glyphs><0020>", found[0]), pdf)


def _paragraphs(block: Block, writer: QPdfWriter) -> list[Paragraph]:
    texts = (block.text, STYLES[block.kind]), (block.details, _DETAILS)
    return [Paragraph(text, style, writer) for text, style in texts if text]


def _paginate(blocks: Sequence[Block], writer: QPdfWriter) -> Iterator[list[Block]]:
    """Layouts are measured here and made again to paint: keeping them all would fill the memory."""
    page: list[tuple[Block, float]] = []
    room, used = writer.height() - _FOOTER, 0.0
    for block in blocks:
        height = sum(paragraph.height for paragraph in _paragraphs(block, writer))
        if page and used + height > room:
            cut = len(page)
            while cut and STYLES[page[cut - 1][0].kind].heading:
                cut -= 1
            cut = cut or len(page)
            yield [each for each, _ in page[:cut]]
            page = page[cut:]
            used = sum(each for _, each in page)
        page.append((block, height))
        used += height
    yield [each for each, _ in page]


def _paint_footer(painter: QPainter, writer: QPdfWriter, title: str, page: str) -> None:
    painter.setFont(font_of(_DETAILS))
    painter.setPen(QColor(GREY))
    rect = QRectF(0, writer.height() - _FOOTER, writer.width(), _FOOTER)
    title = painter.fontMetrics().elidedText(
        title, Qt.TextElideMode.ElideRight, writer.width() * 3 // 4
    )
    painter.drawText(rect, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom, title)
    painter.drawText(rect, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom, page)
