"""The editors of one argument of an action: a pick, a target, a number, a choice."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from escarmouche.core.fight.offers import Field
from escarmouche.core.fight.questions import Choice
from escarmouche.core.play.draft import question_label
from escarmouche.core.validation.models import typed_number
from escarmouche.gui.fight.bar.composer import Composer
from escarmouche.gui.look.look import SMALL, Look
from escarmouche.gui.widgets.controls import (
    ENTER_KEYS,
    Button,
    Label,
    MenuButton,
    add_entry,
    line_edit,
    mark_faulty,
    row,
)
from escarmouche.gui.widgets.rows_model import tooltip

_STEPS = {Qt.Key.Key_Up.value: 1, Qt.Key.Key_Down.value: -1}
_WIDTHS = {"short": 64, "usual": 170, "long": 420}


class FieldEditor(QWidget):
    """Shows one field of an offer, and gives the composer its new values."""

    def __init__(self, look: Look, composer: Composer, field: Field) -> None:
        super().__init__()
        self.look, self.composer, self.field = look, composer, field
        self.control: QWidget = self
        self.render_text = partial(composer.controller.render, look.words)

    def present(self, field: Field, value: Any, faulty: bool) -> None:
        raise NotImplementedError

    def options(self) -> Sequence[tuple[str, str]]:
        """List the field's options, each as its value and its label."""
        return [(option.value, self.render_text(option.label)) for option in self.field.options]

    def give(self, value: object) -> None:
        self.composer.give(self.field.name, value)


class _Picker(MenuButton):
    """A menu button whose options Up and Down go through. Enter is left to the bar."""

    def __init__(
        self, look: Look, fill: Callable[[QMenu], None], step: Callable[[int], None]
    ) -> None:
        super().__init__(look, "", fill)
        self._step = step

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._step(-_STEPS[event.key()])
        elif event.key() in ENTER_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)


class PickEditor(FieldEditor):
    def __init__(self, look: Look, composer: Composer, field: Field) -> None:
        super().__init__(look, composer, field)
        self.button = self.control = _Picker(look, self._fill, self._step)
        self.button.setParent(self)
        self.value: Any = None

    def caption(self) -> str:
        return dict(self.options()).get(self.value, "…")

    def present(self, field: Field, value: Any, faulty: bool) -> None:
        self.field, self.value = field, value
        self.button.present(self.caption(), ink="bad" if faulty else "")
        self.button.explain(self.render_text(field.label))
        self.button.resize(self.sizeHint())

    def sizeHint(self) -> QSize:
        return self.button.sizeHint().boundedTo(QSize(self.look.px(270), 1000))

    def is_chosen(self, value: str) -> bool:
        return bool(value == self.value)

    def _fill(self, menu: QMenu) -> None:
        for value, label in self.options():
            add_entry(menu, label, partial(self.give, value), on=self.is_chosen(value))

    def _step(self, by: int) -> None:
        values = [value for value, _ in self.options()]
        at = next((n for n, value in enumerate(values) if self.is_chosen(value)), -1)
        self.give(values[(at + by) % len(values)])


class TargetEditor(PickEditor):
    """Names the selected cards, and selects from a menu. With `targets`, an entry toggles."""

    def __init__(self, look: Look, composer: Composer, field: Field) -> None:
        super().__init__(look, composer, field)
        self.button.glyph = "target"

    @property
    def selected(self) -> tuple[str, ...]:
        selection = self.composer.aim.targets(self.field)
        return selection[-1:] if self.field.kind == "target" else selection

    def options(self) -> Sequence[tuple[str, str]]:
        everyone = self.composer.controller.fight.combatants.values()
        return [(w.id, w.name) for w in everyone if self.composer.aim.can_target(self.field, w.id)]

    def caption(self) -> str:
        names = tuple(map(self.composer.controller.fight.name_of, self.selected))
        if len(names) > 1 and self.field.kind == "shares":
            return self.look.words("bar.several", count=len(names))
        caption = self.render_text(names or self.field.placeholder)
        return caption or self.look.words("bar.pick", label=self.field.label)

    def is_chosen(self, value: str) -> bool:
        return value in self.selected

    def give(self, value: object) -> None:
        who = str(value)
        others = [] if self.field.kind == "target" else [w for w in self.selected if w != who]
        dropped = self.field.kind != "target" and who in self.selected
        self.composer.controller.select(others if dropped else [*others, who])


class TypedEditor(FieldEditor):
    """A number or a text. What is typed goes to the rules as it is, and they say what is wrong."""

    def __init__(self, look: Look, composer: Composer, field: Field) -> None:
        super().__init__(look, composer, field)
        self.label = Label(look, "", "muted", SMALL)
        self.edit = self.control = line_edit(look, "")
        self.edit.textEdited.connect(self._edited)
        self.suggest = MenuButton(look, "", self._fill)
        self.suggest.explain(look.words("bar.suggestions"))
        self._line = row(look, self.label, self.edit, self.suggest, gap=4)
        self.setLayout(self._line)
        self._given: object = None
        #: The text as it was last typed, without its completion.
        self._typed = ""
        #: What its width depends on.
        self._shape: object = None

    def present(self, field: Field, value: Any, faulty: bool) -> None:
        self.field = field
        self.edit.setFixedWidth(self.look.px(42 if field.kind == "number" else _WIDTHS[field.size]))
        self.label.show_text(self.render_text(field.label))
        self.edit.setAccessibleName(self.label.text())
        self.suggest.setVisible(bool(field.options))
        if value != self._given or not self.edit.hasFocus():
            self._given, self._typed = value, ""
            label = dict(self.options()).get(value)
            self.edit.setText(label or ("" if value is None else str(value)))
        mark_faulty(self.edit, faulty and bool(self.edit.text()))
        shape = self.label.text(), field.kind, field.size, bool(field.options)
        if shape != self._shape:
            self._shape = shape
            self._line.invalidate()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and isinstance(self._given, int):
            self.give(max(self.field.low, min(self.field.high, self._given + _STEPS[event.key()])))
        elif event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape):
            event.ignore()

    def _completed(self, text: str) -> str:
        """Complete a text that has a preset. The rest is selected, so typing on replaces it."""
        erased, self._typed = (self._typed or str(self._given)).startswith(text), text
        known = [each for each in self.field.presets if each.casefold().startswith(text.casefold())]
        if erased or not known or self.edit.cursorPosition() < len(text):
            return text
        whole = text + min(known, key=len)[len(text) :]
        self.edit.setText(whole)
        self.edit.setSelection(len(text), len(whole) - len(text))
        return whole

    def _edited(self, text: str) -> None:
        text = self._completed(text)
        known = {label.casefold(): value for value, label in self.options()}
        self._given = known.get(text.strip().casefold(), text)
        if self.field.kind == "number":
            self._given = typed_number(text)
        self.give(self._given)

    def _fill(self, menu: QMenu) -> None:
        for value, label in self.options():
            given = typed_number(value) if self.field.kind == "number" else value
            add_entry(menu, label, partial(self.give, given))


class ShareEditor(TypedEditor):
    """How much of a `shares` field goes to one target."""

    who = ""

    def give(self, value: object) -> None:
        self.composer.share(self.field.name, self.who, value)


class ChoiceEditor(QWidget):
    """A choice that comes before the dice, with a button for each option."""

    def __init__(self, look: Look, composer: Composer) -> None:
        super().__init__()
        self._look, self._composer = look, composer
        self.label = Label(look, "", "muted", SMALL)
        self.buttons: list[Button] = []
        self._line = row(look, self.label, gap=3)
        self.setLayout(self._line)

    def present(self, choice: Choice, pick: str, *, named: bool) -> None:
        self.choice, self.pick = choice, pick
        controller, words = self._composer.controller, self._look.words
        names = controller.fight.name_of
        title = words.render(question_label(controller.ruleset, choice.key), names)
        self.label.show_text(title)
        self.label.setVisible(named)
        while len(self.buttons) < len(choice.options):
            self.buttons.append(Button(self._look, "", partial(self._choose, len(self.buttons))))
            self._line.addWidget(self.buttons[-1])
        for number, button in enumerate(self.buttons):
            button.setVisible(number < len(choice.options))
        for button, option, label in zip(self.buttons, choice.options, choice.labels, strict=False):
            button.present(
                words.render(label, names), kind="chosen" if option == pick else "normal"
            )
            button.setToolTip(tooltip(title, words("bar.switch", key=words("bar.switch_key"))))
        self._line.invalidate()

    def cycle(self) -> None:
        self._choose((self.choice.options.index(self.pick) + 1) % len(self.choice.options))

    def _choose(self, number: int) -> None:
        self._composer.choose(self.choice.key, self.choice.options[number])


class _Checkbox(Button):
    """A button that Space ticks. Enter goes on to play the action, as it does in any field."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)


class FlagEditor(FieldEditor):
    def __init__(self, look: Look, composer: Composer, field: Field) -> None:
        super().__init__(look, composer, field)
        self._on = False
        self.button = self.control = _Checkbox(
            look, "", lambda: self.give(not self._on), icon="check"
        )
        self.button.setCheckable(True)
        self.setLayout(row(look, self.button))

    def present(self, field: Field, value: Any, faulty: bool) -> None:
        self.field, self._on = field, bool(value)
        self.button.setChecked(self._on)
        self.button.glyph = "ticked" if value else "unticked"
        self.button.present(self.render_text(field.label), kind="chosen" if value else "normal")


EDITORS: dict[str, type[FieldEditor]] = {
    "pick": PickEditor,
    "target": TargetEditor,
    "targets": TargetEditor,
    "shares": TargetEditor,
    "number": TypedEditor,
    "text": TypedEditor,
    "flag": FlagEditor,
}
