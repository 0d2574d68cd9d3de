"""The choices of a report, beside a preview of its first pages."""

from collections.abc import Callable
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QPixmap
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QScrollArea, QSpinBox, QWidget

from escarmouche.core.history.tree import History
from escarmouche.core.reports.export import LAYOUTS
from escarmouche.core.reports.report import Edition, report
from escarmouche.core.words.catalogue import LANGUAGES, Catalogue, catalogue
from escarmouche.gui.export.pdf import PAPERS, page_images
from escarmouche.gui.forms.value_editors import FlagEditor, ListedEditor
from escarmouche.gui.look.look import SMALL
from escarmouche.gui.widgets.context import Context
from escarmouche.gui.widgets.controls import Label, append, column, row
from escarmouche.gui.widgets.dialogs import Dialog

_PAGES, _BLOCKS = 4, 400

#: Given a suffix, an edition, a language and a parent, exports and returns whether it did.
Export = Callable[[str, Edition, Catalogue, QWidget], bool]


class ExportDialog(Dialog):
    def __init__(self, context: Context, history: History, export: Export) -> None:
        look, words, last = context.look, context.look.words, max(1, history.fight.turn.round)
        super().__init__(look, words("export.title"), context.parent)
        self._settings, self._history, self._export = context.settings, history, export
        self.format = ListedEditor({each: words(f"format{each}") for each in (".pdf", *LAYOUTS)})
        self.reader = ListedEditor({each: words(f"export.{each}") for each in ("gm", "players")})
        self.language = ListedEditor(
            {each: words(f"command.language_{each}") for each in LANGUAGES}
        )
        self.paper = ListedEditor({each: each for each in PAPERS})
        self.language.put(words.language)
        self.paper.put(context.settings.now.paper)
        self.sums = FlagEditor(words("export.sums"))
        self.sums.put(True)
        self.with_title = FlagEditor(words("export.with_title"))
        self.first, self.last = (QSpinBox(minimum=1, maximum=last, value=n) for n in (1, last))
        choices = column(None)
        for name in ("format", "reader", "language", "paper", "first", "last"):
            editor = getattr(self, name)
            editor.setAccessibleName(words(f"export.{name}"))
            append(choices, Label(look, editor.accessibleName(), "muted", SMALL), editor)
        buttons, _ = self.button_box(words("export.confirm"))
        note = Label(look, words("export.preview"), "muted", SMALL)
        append(choices, self.sums, self.with_title, None, note, buttons)
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.pages = [QLabel(alignment=Qt.AlignmentFlag.AlignCenter) for _ in range(_PAGES)]
        column(sheets := QWidget(), *self.pages)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(sheets)
        whole = row(look, choices, (self._scroll, 1), (self.text, 1), gap=12)
        whole.setContentsMargins(*[look.px(12)] * 4)
        self.setLayout(whole)
        self.fit_to_screen(920, 760)
        for box in (self.format, self.reader, self.language, self.paper):
            box.currentIndexChanged.connect(self._preview)
        for signal in (self.first.valueChanged, self.last.valueChanged):
            signal.connect(self._preview)
        for flag in (self.sums, self.with_title):
            flag.toggled.connect(self._preview)
        self._preview()

    @property
    def edition(self) -> Edition:
        rounds = self.first.value(), max(self.first.value(), self.last.value())
        whole = rounds == (1, self.last.maximum())
        players, title = self.reader.value() == "players", self.with_title.value()
        return Edition(players, self.sums.value(), None if whole else rounds, title)

    def accept(self) -> None:
        self._settings.change(paper=self.paper.value())
        if self._export(self.format.value(), self.edition, catalogue(self.language.value()), self):
            super().accept()

    def _preview(self) -> None:
        words, layout = catalogue(self.language.value()), LAYOUTS.get(self.format.value())
        blocks = islice(report([self._history], words, self.edition), _BLOCKS)
        self.text.setVisible(layout is not None)
        self._scroll.setVisible(layout is None)
        self.with_title.setVisible(self.edition.players)
        self.paper.setEnabled(layout is None)
        if layout:
            self.text.setPlainText(layout(blocks).lstrip("\n"))
            return
        ratio = self.devicePixelRatioF()
        width = round(self.look.px(600) * ratio)
        images = list(islice(page_images(blocks, self.paper.value(), width), _PAGES))
        for number, page in enumerate(self.pages):
            page.setVisible(number < len(images))
        for page, image in zip(self.pages, images, strict=False):
            image.setDevicePixelRatio(ratio)
            page.setPixmap(QPixmap.fromImage(image))
