"""Asks whether a game's file is to hold the private notes of its sheets."""

from PySide6.QtWidgets import QCheckBox, QWidget

from escarmouche.gui.look.look import Look
from escarmouche.gui.widgets.controls import Paragraph, column
from escarmouche.gui.widgets.dialogs import Dialog


class PrivateNotesDialog(Dialog):
    def __init__(self, look: Look, parent: QWidget) -> None:
        words = look.words
        super().__init__(look, words("games.export_title"), parent)
        self.keep = QCheckBox(words("games.export_notes"))
        buttons, self.confirm = self.button_box(words("games.export_confirm"))
        warning = Paragraph(look, words("games.has_notes"))
        column(self, warning, self.keep, buttons, gap=look.px(12), margin=look.px(16))
        self.setMinimumWidth(look.px(440))
