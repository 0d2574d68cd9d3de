"""The editor of one combatant: who he is, and his game's sheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.core.display import side_name
from escarmouche.core.ruleset import Ruleset
from escarmouche.core.state import FOES, PARTY
from escarmouche.gui.dialogs.form_dialog import FormDialog, Save
from escarmouche.gui.dialogs.model_form import ModelForm
from escarmouche.gui.dialogs.value_editors import FlagEditor, ListedEditor, TextEditor, ValueEditor
from escarmouche.gui.look import SMALL, Look
from escarmouche.gui.widgets.controls import Label, Paragraph, row


class SheetDialog(FormDialog):
    def __init__(
        self,
        look: Look,
        ruleset: Ruleset,
        sides: Sequence[str],
        values: Mapping[str, Any],
        save: Save,
        parent: QWidget,
    ) -> None:
        words = look.words
        title = words("form.edit_combatant" if "sheet" in values else "form.new_combatant")
        super().__init__(look, title, save, parent, 760)
        self.name = TextEditor()
        labels = {side: words.render(side_name(side)) for side in (PARTY, FOES, *sides)}
        self.side = ListedEditor(labels, free=True)
        self.side.setMinimumWidth(look.px(160))
        self.side.setToolTip(words("profile.side.help"))
        self.flags = {
            name: FlagEditor(words(f"profile.{name}.label")) for name in ("player", "real_dice")
        }
        self._profile: dict[str, ValueEditor] = {"name": self.name, "side": self.side, **self.flags}
        for name, editor in self._profile.items():
            editor.setAccessibleName(words(f"profile.{name}.label"))
            editor.put(values[name])
        self.message = Paragraph(look, "", "bad", SMALL)
        self.sheet = ModelForm(look, f"{ruleset.id}.sheet", ruleset.sheet, 5)
        name_label, side_label = (
            Label(look, words(f"profile.{n}.label")) for n in ("name", "side")
        )
        self.column.addLayout(row(look, name_label, self.name, side_label, self.side))
        self.column.addLayout(row(look, *self.flags.values(), None, gap=16))
        self.column.addWidget(self.message)
        self.column.addWidget(self.sheet)
        self.sheet.put(values.get("sheet", {}))
        if "sheet" not in values:
            self.side.currentTextChanged.connect(self._follow_side)
        self.flags["player"].toggled.connect(self.flags["real_dice"].setChecked)
        first = self.sheet.record.editors[ruleset.main_field]
        (first if values["name"] and "sheet" not in values else self.name).setFocus()

    def values(self) -> dict[str, Any]:
        profile = {name: editor.value() for name, editor in self._profile.items()}
        return {**profile, "sheet": self.sheet.value()}

    def locate(self, field: tuple[str | int, ...]) -> tuple[QWidget, Paragraph]:
        if field[:1] == ("sheet",):
            return self.sheet.locate(field[1:])
        return self._profile.get(str(field[0]) if field else "", self), self.message

    def spare_height(self) -> int:
        return self.look.px(90)

    def _follow_side(self) -> None:
        self.flags["player"].setChecked(self.side.value() == PARTY)
