"""What the keys do in the action bar."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from escarmouche.gui.fight.bar.action_bar import ActionBar
from escarmouche.gui.fight.bar.azerty import typed_text
from escarmouche.gui.fight.bar.dice_field import starts_dice
from escarmouche.gui.fight.bar.offer_buttons import next_ability, offer_key
from escarmouche.gui.fight.bar.offer_grid import grid_fields, grid_keys
from escarmouche.gui.widgets.controls import ENTER_KEYS


def take_key(bar: ActionBar, event: QKeyEvent) -> bool:
    """Act on a key that no field has used, and return whether it meant anything."""
    composer, letter = bar.composer, event.text().upper()
    if event.key() in ENTER_KEYS:
        rest = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if not event.isAutoRepeat() and (rest or not _move_to_dice(bar)):
            bar.submit(rest=rest)
    elif event.key() == Qt.Key.Key_Escape:
        bar.escape()
    elif (field := bar.questions.next_field) and field.is_fate_sign(event):
        field.setFocus()
        field.insert(event.text())
    elif starts_dice(event):
        _take_digit(bar, typed_text(event))
    elif composer.controller.asked or not letter:
        return False
    elif letter == bar.look.words("bar.switch_key"):
        for choice in bar.fields.choices:
            choice.cycle()
    elif letter == bar.look.words("bar.ability_key") and (ability := next_ability(composer)):
        composer.pick(ability.name)
    else:
        offers = {offer_key(bar.look, offer): offer.name for offer in composer.bar.offers}
        if letter not in offers:
            return False
        composer.pick(offers[letter])
    return True


def _move_to_dice(bar: ActionBar) -> bool:
    return bar.move_to_real_dice() or bar.questions.focus_next_empty()


def _take_digit(bar: ActionBar, digit: str) -> None:
    """Type a digit into the next dice field, or else pick that option of a choice or grid."""
    if fields := grid_fields(bar.composer):
        if values := grid_keys(*fields).get(digit):
            bar.composer.play_from_grid(values)
        return
    if bar.composer.questions and not bar.questions.rows:
        bar.composer.show_every_roll()
    if field := bar.questions.next_field:
        field.setFocus()
        field.insert(digit)
    elif digit in "123456789":
        for question in bar.questions.rows:
            question.choose(int(digit) - 1)
