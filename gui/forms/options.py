"""The editor of a fight's options, which says of each whose rule it is."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.core.fight.table_rules import own_options
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.validation.models import origin_of
from escarmouche.gui.forms.form_dialog import FormDialog, Save
from escarmouche.gui.forms.model_form import Record
from escarmouche.gui.forms.value_editors import help_of, leaf_editor
from escarmouche.gui.look.look import SMALL, Look
from escarmouche.gui.widgets.controls import Label, Paragraph, append, row


class OptionsDialog(FormDialog):
    def __init__(
        self, look: Look, ruleset: Ruleset, values: Mapping[str, Any], save: Save, parent: QWidget
    ) -> None:
        words = look.words
        super().__init__(
            look, words("form.options", game=words(f"{ruleset.id}.name")), save, parent, 680
        )
        self.record = Record(ruleset.options)
        self._messages: dict[str, Paragraph] = {}
        for name, field in own_options(ruleset.options).items():
            key = f"{ruleset.id}.option.{name}"
            editor = self.record.editors[name] = leaf_editor(look, key, field)
            editor.setMaximumWidth(editor.sizeHint().width())
            label = Label(look, words(f"{key}.label"), bold=True)
            origin = Label(look, words(f"origin.{origin_of(field) or 'game'}"), "other", SMALL)
            self._messages[name] = Paragraph(look, "", "bad", SMALL)
            line = row(look, label, origin, None, editor, gap=10)
            help_text = Paragraph(look, help_of(look, key), "muted", SMALL)
            append(self.column, line, help_text, self._messages[name])
            self.column.addSpacing(look.px(8))
        self.record.put(values)

    def values(self) -> dict[str, Any]:
        return self.record.value()

    def locate(self, field: tuple[str | int, ...]) -> tuple[QWidget, Paragraph]:
        name = next(
            (str(part) for part in field if part in self._messages), next(iter(self._messages))
        )
        return self.record.editors[name], self._messages[name]
