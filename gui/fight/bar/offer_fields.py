"""The arguments of the chosen action: weapon, target, bonus and the like."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from escarmouche.core.fight.offers import Field
from escarmouche.core.words.messages import Who, say
from escarmouche.gui.fight.bar.composer import Composer
from escarmouche.gui.fight.bar.field_editors import (
    EDITORS,
    ChoiceEditor,
    FieldEditor,
    ShareEditor,
    TypedEditor,
)
from escarmouche.gui.fight.bar.obstacles import grid_obstacle
from escarmouche.gui.fight.bar.offer_grid import GridRow, grid_fields
from escarmouche.gui.look.look import Look
from escarmouche.gui.widgets.controls import CONTROL_HEIGHT, Button, chain_tabs
from escarmouche.gui.widgets.flow import Flow


class OfferFields(Flow):
    """The editors of the chosen offer. A target's share and choice stand side by side."""

    def __init__(self, look: Look, composer: Composer) -> None:
        super().__init__(look, CONTROL_HEIGHT)
        self._look, self._composer = look, composer
        self._pool: dict[tuple[str, str], FieldEditor] = {}
        self._share_pool: list[ShareEditor] = []
        self._choice_pool: list[ChoiceEditor] = []
        self._grid_pool: list[GridRow] = []
        self.grid: list[GridRow] = []
        self.editors: dict[str, FieldEditor] = {}
        self.shares: dict[str, ShareEditor] = {}
        self.choices: list[ChoiceEditor] = []
        #: The field that the composer's refusal is about, if it is shown.
        self.faulty: Field | None = None
        #: The folded fields that have been shown since the offer was picked. They stay in view.
        self._unfolded: set[str] = set()
        self._picks = composer.picks
        self.unfold = Button(look, look.words("bar.unfold"), self._unfold_all, icon="plus")
        self.unfold.setParent(self)
        self.unfold.hide()

    def refresh(self) -> None:
        composer, refusal = self._composer, self._composer.refusal
        faulty = refusal.field[0] if refusal and refusal.field else None
        offer, values = composer.offer, composer.values
        self.editors, self.shares = {}, {}
        fields = offer.shown_fields(values) if offer else []
        hidden = self._folded_away(fields, values)
        for field in fields:
            if field.name in hidden or (offer and offer.grid and field.name in offer.grid):
                continue
            if (editor := self._pool.get((field.kind, field.name))) is None:
                editor = EDITORS[field.kind](self._look, composer, field)
                self._pool[field.kind, field.name] = editor
            editor.present(field, values[field.name], field.name == faulty)
            self.editors[field.name] = editor
            if field.kind == "shares":
                self._present_shares(field, values[field.name] or {}, field.name == faulty)
        self.faulty = next((e.field for name, e in self.editors.items() if name == faulty), None)
        while len(self._choice_pool) < len(composer.choices):
            self._choice_pool.append(ChoiceEditor(self._look, composer))
        self.choices = self._choice_pool[: len(composer.choices)]
        for chooser, (choice, pick) in zip(self.choices, composer.choices.items(), strict=True):
            chooser.present(choice, pick, named=choice.key.who not in self.shares)
        items: list[QWidget] = list(self.editors.values())
        for who, share in self.shares.items():
            items += [share, *(each for each in self.choices if each.choice.key.who == who)]
        items += [each for each in self.choices if each not in items]
        self._present_grid()
        items = [*self.grid, *items, *([self.unfold] if hidden else [])]
        reordered = items != self.items
        self.leaders = list(self.shares.values())
        self.line_up(items)
        if reordered:
            chain_tabs(control for item in items for control in _controls(item))

    def _folded_away(self, fields: Sequence[Field], values: Mapping[str, Any]) -> set[str]:
        """Name the folded fields that have no value, and that the GM has not asked to see."""
        if self._picks != self._composer.picks:
            self._picks, self._unfolded = self._composer.picks, set()
        folded = [field for field in fields if field.folded]
        self._unfolded.update(each.name for each in folded if values[each.name] != each.default)
        return {each.name for each in folded} - self._unfolded

    def _unfold_all(self) -> None:
        offer, before = self._composer.offer, set(self.editors)
        self._unfolded.update(field.name for field in (offer.fields if offer else ()))
        self.refresh()
        first = next(editor for name, editor in self.editors.items() if name not in before)
        first.control.setFocus(Qt.FocusReason.TabFocusReason)

    def _present_grid(self) -> None:
        composer, self.grid = self._composer, []
        if (fields := grid_fields(composer)) is None:
            return
        rows, columns = fields
        obstacles = {
            each.value: composer.controller.render(self._look.words, refusal.reason)
            for each in columns.options
            if (refusal := grid_obstacle(composer, {columns.name: each.value}))
        }
        while len(self._grid_pool) < len(rows.options):
            self._grid_pool.append(GridRow(self._look, composer))
        self.grid = self._grid_pool[: len(rows.options)]
        for line, option in zip(self.grid, rows.options, strict=True):
            line.present(rows, option, columns, obstacles)

    def _present_shares(self, field: Field, shares: Mapping[str, Any], faulty: bool) -> None:
        for number, (who, count) in enumerate(shares.items()):
            label = Who(who) if len(shares) > 1 else say("bar.share")
            own = replace(field, kind="number", label=label, high=max(field.low, field.high))
            if number == len(self._share_pool):
                self._share_pool.append(ShareEditor(self._look, self._composer, own))
            editor = self.shares[who] = self._share_pool[number]
            editor.who = who
            editor.present(own, count, faulty and not isinstance(count, int))

    def first_to_type(self, *, picked: bool) -> TypedEditor | None:
        """The field that the GM came to fill in. A declared action is already filled in."""
        for editor in self.editors.values():
            if isinstance(editor, TypedEditor) and editor.field.typed_first:
                return editor if picked or not editor.edit.text() else None
        return None

    def focus_faulty(self) -> None:
        """Put the cursor in the field that keeps the action from being played."""
        if self.faulty:
            self.editors[self.faulty.name].control.setFocus()


def _controls(item: QWidget) -> Sequence[QWidget]:
    if isinstance(item, Button):
        return [item]
    return [item.control] if isinstance(item, FieldEditor) else item.findChildren(Button)
