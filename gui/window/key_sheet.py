"""Every key, read from where the commands and the games' actions are declared."""

import re

from PySide6.QtGui import QKeySequence

from escarmouche.core.rulesets import RULESET_IDS
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.gui.window.commands import MENUS, WindowCommand, key_sequences

_IN_PLAY = ("enter", "shift_enter", "escape", "arrows", "digits", "tab")


def key_sheet(words: Catalogue) -> dict[str, list[tuple[str, str]]]:
    """List each key with what it does, by section."""

    def letters(prefix: str) -> list[tuple[str, str]]:
        found = (re.fullmatch(rf"({prefix}offer\.\w+)\.key", key) for key in words.templates)
        return [(words(each[0]), words(f"{each[1]}.label")) for each in found if each]

    play = [(words(f"key.{name}"), words(f"keys.{name}")) for name in _IN_PLAY]
    play += [(words(f"bar.{name}_key"), words(f"keys.{name}")) for name in ("switch", "ability")]
    sheet = {words("keys.play"): [*play, *letters("")]}
    for name, entries in MENUS.items():
        for each in entries:
            if isinstance(each, WindowCommand) and each.keys:
                key = key_sequences(each)[0].toString(QKeySequence.SequenceFormat.NativeText)
                section = sheet.setdefault(words(f"menu.{name}").replace("&", ""), [])
                section.append((key, words.render(each.title)))
    return sheet | {words(f"{game}.name"): letters(f"{game}.") for game in RULESET_IDS}
