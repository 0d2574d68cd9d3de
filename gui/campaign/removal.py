"""Asks before a campaign is removed, and says that its files are kept."""

from PySide6.QtWidgets import QWidget

from escarmouche.gui.look.look import Look
from escarmouche.gui.widgets.controls import Paragraph, column
from escarmouche.gui.widgets.dialogs import Dialog


class RemovalDialog(Dialog):
    def __init__(self, look: Look, name: str, parent: QWidget) -> None:
        super().__init__(look, look.words("removal.title"), parent)
        self.question = Paragraph(look, look.words("removal.question", name=name))
        kept = Paragraph(look, look.words("removal.kept"), "muted")
        buttons, _ = self.button_box(look.words("removal.confirm"))
        whole = column(self, self.question, kept, None, buttons, gap=look.px(10))
        whole.setContentsMargins(*[look.px(16)] * 4)
        self.fit_to_screen(460, 160)
