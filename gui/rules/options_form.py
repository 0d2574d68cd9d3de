"""The form of a game's plain options, which says of each whose rule it is."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from escarmouche.core.fight.table_rules import BaseOptions, own_options
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.validation.models import origin_of
from escarmouche.gui.forms.value_editors import (
    FlagEditor,
    ListedEditor,
    ValueEditor,
    help_of,
    leaf_editor,
)
from escarmouche.gui.look.look import BASE, SMALL, Look
from escarmouche.gui.rules.slot_form import ORIGIN_INKS
from escarmouche.gui.widgets.controls import Label, Paragraph, append, column, row


class OptionsForm(QWidget):
    edited = Signal()

    def __init__(self, look: Look, ruleset: Ruleset) -> None:
        super().__init__()
        words = look.words
        self.editors: dict[str, ValueEditor] = {}
        title = Label(look, words("rules_page.options"), size=BASE + 4, bold=True)
        layout = column(self, title, gap=look.px(4), margin=0)
        for name, field in own_options(ruleset.options).items():
            key, origin = f"{ruleset.id}.option.{name}", origin_of(field) or "game"
            editor = self.editors[name] = leaf_editor(look, key, field)
            editor.setMaximumWidth(editor.sizeHint().width())
            if isinstance(editor, ListedEditor):
                editor.currentIndexChanged.connect(self.edited)
            elif isinstance(editor, FlagEditor):
                editor.toggled.connect(self.edited)
            else:
                editor.textEdited.connect(self.edited)
            label = Label(look, words(f"{key}.label"), bold=True)
            tag = Label(look, words(f"origin.{origin}"), ORIGIN_INKS[origin], SMALL)
            layout.addSpacing(look.px(6))
            append(layout, row(look, label, tag, None, gap=10))
            help_text = Paragraph(look, help_of(look, key), "muted", SMALL)
            append(layout, row(look, editor, (help_text, 1), gap=10))
        append(layout, None)

    def values(self) -> dict[str, Any]:
        return {name: editor.value() for name, editor in self.editors.items()}

    def put(self, options: BaseOptions) -> None:
        self.blockSignals(True)
        for name, editor in self.editors.items():
            editor.put(getattr(options, name))
        self.blockSignals(False)
