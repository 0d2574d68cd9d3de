"""The language, colours and text size in which widgets are built.

Widgets never change their look: the window builds them again when the user picks another.
"""

from functools import cache, cached_property, lru_cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from escarmouche import resources
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.gui.look.theme import Colours

#: Sizes throughout the window are in pixels for a system font of this size, and scale with it.
BASE = 12
SMALL = 11

ICONS = resources.FOLDER / "icons"


class Look:
    def __init__(self, words: Catalogue, colours: Colours, font: QFont, zoom: float = 1) -> None:
        self.words = words
        self.colours = colours
        self.scale = max(1, QFontInfo(font).pixelSize() / BASE) * zoom
        self.zoom = zoom
        self._base = font
        self.px = lru_cache(maxsize=1024)(self._px)
        self.font = cache(self._font)
        self.metrics = cache(self._metrics)
        self.colour = cache(self._colour)
        self.icon = cache(self._icon)
        self.width = lru_cache(maxsize=4096)(self._width)

    @cached_property
    def unscaled(self) -> "Look":
        """The same look with sizes in plain pixels, for what scales itself."""
        return Look(self.words, self.colours, self._base, self.zoom / self.scale)

    def for_game(self, game: str | None) -> "Look":
        """Return the same look in a game's vocabulary, or with None in the usual one."""
        words = self.words.for_game(game)
        return self if words is self.words else Look(words, self.colours, self._base, self.zoom)

    def _px(self, size: float) -> int:
        return round(size * self.scale)

    def _font(self, size: int = BASE, bold: bool = False) -> QFont:
        font = QFont(self._base)
        font.setPixelSize(self.px(size))
        font.setBold(bold)
        return font

    def _metrics(self, size: int = BASE, bold: bool = False) -> QFontMetrics:
        return QFontMetrics(self.font(size, bold))

    def _width(self, text: str, size: int = BASE, bold: bool = False) -> int:
        return self.metrics(size, bold).horizontalAdvance(text) + 1

    def _colour(self, name: str) -> QColor:
        return QColor(getattr(self.colours, name))

    def _icon(self, name: str, ink: str, side: int, ratio: float) -> QPixmap:
        drawing = (ICONS / f"{name}.svg").read_text(encoding="utf-8")
        drawing = drawing.replace("currentColor", getattr(self.colours, ink))
        pixmap = QPixmap(round(side * ratio), round(side * ratio))
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(drawing.encode())).render(painter, QRectF(0, 0, side, side))
        return pixmap
