"""Asks for a fight's title, and for its game when the fight is new."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.core.ruleset import Ruleset
from escarmouche.gui.dialogs.form_dialog import FormDialog, Save
from escarmouche.gui.dialogs.value_editors import ListedEditor, TextEditor
from escarmouche.gui.look import SMALL, Look
from escarmouche.gui.widgets.controls import Label, Paragraph


class TitleDialog(FormDialog):
    def __init__(
        self, look: Look, title: str, games: Sequence[Ruleset], save: Save, parent: QWidget
    ) -> None:
        words = look.words
        super().__init__(
            look, words("form.new_fight" if games else "form.rename"), save, parent, 420
        )
        self.title = TextEditor(title)
        self.title.setAccessibleName(words("form.title"))
        self.title.selectAll()
        self.game = ListedEditor({game.id: words(f"{game.id}.name") for game in games})
        self.game.setAccessibleName(words("form.game"))
        self.message = Paragraph(look, "", "bad", SMALL)
        for editor in (self.title, self.game) if games else (self.title,):
            self.column.addWidget(Label(look, editor.accessibleName(), "muted", SMALL))
            self.column.addWidget(editor)
        self.column.addWidget(self.message)
        self.title.setFocus()

    def values(self) -> dict[str, Any]:
        return {"title": self.title.value(), "game": self.game.value()}

    def locate(self, field: tuple[str | int, ...]) -> tuple[QWidget, Paragraph]:
        return self.title, self.message
