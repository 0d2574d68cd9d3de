"""The manual in a window: one chapter at a time, with the contents at the side."""

import re
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QWidget

from escarmouche.gui.look.look import Look
from escarmouche.gui.widgets.text_list import TextList, TextRow
from escarmouche.gui.window.manual import FOLDER, manual
from escarmouche.gui.window.pages import Page

_PICTURE = re.compile(r"!\[[^]]*]\(([^)]+)\)")


def _scaled_picture(path: Path, width: int, ratio: float) -> QImage:
    """Scale a picture to the page. Qt would do it without smoothing, and blur its text."""
    smooth = Qt.TransformationMode.SmoothTransformation
    picture = QImage(str(path)).scaledToWidth(round(width * ratio), smooth)
    picture.setDevicePixelRatio(ratio)
    return picture


class ManualPage(Page):
    def __init__(self, look: Look, parent: QWidget) -> None:
        super().__init__(look, look.words("command.manual"), parent, width=1120)
        self._look, self._chapters = look, manual(look.words)
        self._scaled = lru_cache(maxsize=8)(_scaled_picture)
        titles = [text.partition("\n")[0].removeprefix("# ") for text in self._chapters.values()]
        self.contents = TextList(look, look.words("manual.contents"), tall=False)
        self.contents.lines.show([TextRow(title, title) for title in titles])
        self.contents.setFixedWidth(max(map(look.width, titles)) + look.px(52))
        self.contents.setViewportMargins(look.px(8), look.px(18), look.px(8), 0)
        self.contents.selectionModel().currentChanged.connect(lambda to: self._show(to.row()))
        self.row.insertWidget(0, self.contents)
        self.browser.setOpenLinks(False)
        self.browser.anchorClicked.connect(self._follow)
        self.contents.choose(0)

    def _follow(self, link: QUrl) -> None:
        self.contents.choose(list(self._chapters).index(link.path()))

    def _show(self, number: int) -> None:
        text = list(self._chapters.values())[number]
        self.browser.setMarkdown(text)
        self._add_pictures(text, self.width() - self.contents.width() - self._look.px(64))
        document = self.browser.document()
        editing = QTextCursor(document)
        editing.beginEditBlock()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            self._style_block(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                self._style_table(frame)
        editing.endEditBlock()

    def _add_pictures(self, text: str, width: int) -> None:
        """Give the page the pictures that this chapter shows."""
        folder = FOLDER / self._look.words.language
        for name in _PICTURE.findall(text):
            picture = self._scaled(folder / name, width, self.devicePixelRatioF())
            self.browser.document().addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(name), picture
            )

    def _style_block(self, block: QTextBlock) -> None:
        cursor, form = QTextCursor(block), block.blockFormat()
        if cursor.currentTable():
            return
        level = form.headingLevel()
        above = {0: 3 if block.textList() else 10, 1: 0, 2: 22}.get(level, 16)
        form.setTopMargin(self._look.px(above))
        form.setBottomMargin(self._look.px(6))
        cursor.setBlockFormat(form)
        if level == 1:
            ink = QTextCharFormat()
            ink.setForeground(QColor(self._look.colours.accent))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(ink)

    def _style_table(self, table: QTextTable) -> None:
        form, share = table.format(), QTextLength.Type.PercentageLength
        form.setBorderBrush(QColor(self._look.colours.border))
        form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        form.setCellPadding(self._look.px(5))
        form.setTopMargin(self._look.px(8))
        form.setBottomMargin(self._look.px(8))
        form.setWidth(QTextLength(share, 100))
        if table.columns() == 2:
            form.setColumnWidthConstraints([QTextLength(share, 38), QTextLength(share, 62)])
        table.setFormat(form)
