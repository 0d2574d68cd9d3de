"""Adding and editing combatants, and the fight's options, from the window."""

from typing import Any

from PySide6.QtWidgets import QWidget

from escarmouche.core.commands import Command
from escarmouche.core.messages import Refusal, say
from escarmouche.core.names import free_name, split_number
from escarmouche.core.state import FOES, PARTY
from escarmouche.gui.controller import Controller
from escarmouche.gui.look import Look


class Roster:
    """Dialogs are imported when first opened, which keeps them out of the launch."""

    def __init__(self, look: Look, controller: Controller, parent: QWidget) -> None:
        self._look, self._controller, self._parent = look, controller, parent
        self._side = FOES if controller.fight.combatants else PARTY
        ruleset = controller.ruleset
        self.main_field = say(f"{ruleset.id}.sheet.{ruleset.main_field}.label")

    def preview(self, text: str) -> str:
        name, number = split_number(text)
        if number is None:
            return self._look.words("roster.preview_sheet")
        name = free_name(self._controller.fight, name)
        return self._look.words("roster.preview", name=name, field=self.main_field, number=number)

    def improvise(self, text: str) -> None:
        """A foe from a name and one number. A name alone opens his sheet."""
        name, number = split_number(text)
        if number is None:
            self.add(name)
            return
        controller = self._controller
        sheet = {controller.ruleset.main_field: number}
        command = Command("join", {"name": free_name(controller.fight, name), "sheet": sheet})
        if refusal := controller.attempt(command):
            label = self.main_field if "sheet" in refusal.field else say("profile.name.label")
            raise Refusal(say("change.value", field=label, value=refusal.reason))

    def add(self, name: str = "") -> None:
        from escarmouche.gui.dialogs.sheet import SheetDialog

        def join(values: dict[str, Any]) -> Refusal | None:
            self._side = values["side"]
            return self._controller.attempt(Command("join", values))

        controller, player = self._controller, self._side == PARTY
        values = {"name": name, "side": self._side, "player": player, "real_dice": player}
        sides = controller.fight.sides
        SheetDialog(self._look, controller.ruleset, sides, values, join, self._parent).open()

    def edit(self, who: str) -> None:
        from escarmouche.gui.dialogs.sheet import SheetDialog

        def save(values: dict[str, Any]) -> Refusal | None:
            return self._controller.attempt(Command("edit", {"actor": who, **values}))

        controller = self._controller
        combatant = controller.fight[who]
        values = {**combatant.profile.model_dump(), "sheet": combatant.sheet.model_dump()}
        sides = controller.fight.sides
        SheetDialog(self._look, controller.ruleset, sides, values, save, self._parent).open()

    def options(self) -> None:
        from escarmouche.gui.dialogs.options import OptionsDialog

        controller = self._controller

        def save(values: dict[str, Any]) -> Refusal | None:
            return controller.attempt(Command("options", {"values": values}))

        values = controller.fight.options.model_dump()
        OptionsDialog(self._look, controller.ruleset, values, save, self._parent).open()
