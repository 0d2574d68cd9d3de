"""A QR code that a phone reads from across the table."""

import segno
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

#: The white margin that the standard asks for, in modules.
QUIET_ZONE = 4


class QrCode(QWidget):
    """Black on white in both themes, since some phones cannot read an inverted code."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._image = QImage()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_text(self, text: str) -> None:
        if text == self.text:
            return
        self.text = text
        rows = list(segno.make_qr(text).matrix_iter(border=QUIET_ZONE))
        pixels = bytes(0 if dark else 255 for row in rows for dark in row)
        side = len(rows)
        self._image = QImage(pixels, side, side, side, QImage.Format.Format_Grayscale8).copy()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._image.isNull():
            return
        # Every module takes the same whole number of the screen's pixels.
        ratio, modules = self.devicePixelRatioF(), self._image.width()
        module = max(1, int(min(self.width(), self.height()) * ratio / modules))
        side = module * modules / ratio
        with QPainter(self) as painter:
            painter.drawImage(QRectF((self.width() - side) // 2, 0, side, side), self._image)
