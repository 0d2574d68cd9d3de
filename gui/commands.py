"""Every fixed command of the window, declared once. The catalogue names each `command.{name}`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from escarmouche.core.commands import Command
from escarmouche.core.messages import Message, say
from escarmouche.core.ruleset import Ruleset
from escarmouche.core.rulesets import RULESETS
from escarmouche.gui.controller import Controller

if TYPE_CHECKING:
    from escarmouche.gui.main_window import MainWindow

Keys = tuple[str | QKeySequence.StandardKey, ...]
_STANDARD = QKeySequence.StandardKey


@dataclass(frozen=True)
class WindowCommand:
    """Without `when` it is always available; with it, only in a fight where it holds."""

    name: str
    run: Callable[[MainWindow], object]
    keys: Keys = ()
    when: Callable[[Controller], object] | None = None
    checked: Callable[[MainWindow], bool] | None = None
    #: Whether holding the key down repeats it.
    repeats: bool = False
    label: Message | None = None

    @property
    def title(self) -> Message:
        return self.label or say(f"command.{self.name}")


def _in_a_fight(controller: Controller) -> bool:
    return True


def _some(controller: Controller) -> bool:
    return bool(controller.selection)


def _one(controller: Controller) -> bool:
    return len(controller.selection) == 1


def _one_placed(controller: Controller) -> bool:
    return _one(controller) and controller.selection[0] in controller.fight.turn.order


def _selected(window: MainWindow) -> str:
    return window.fight_view.controller.selection[0]


def _move(name: str, *keys: str | QKeySequence.StandardKey) -> WindowCommand:
    return WindowCommand(
        name,
        lambda w: w.fight_view.controller.move(name),
        keys,
        lambda c: c.can_move(name),
        repeats=True,
    )


def _plain(do: str, when: Callable[[Controller], object]) -> WindowCommand:
    return WindowCommand(do, lambda w: w.fight_view.controller.perform(Command(do)), (), when)


def _on_selection(do: str, *keys: str) -> WindowCommand:
    def run(window: MainWindow) -> None:
        controller = window.fight_view.controller
        controller.perform(Command(do, {"targets": controller.selection}))

    return WindowCommand(do, run, keys, _some)


def _offer(name: str) -> WindowCommand:
    return WindowCommand(name, lambda w: w.fight_view.composer.pick(f"offer.{name}"), (), _some)


def _export(suffix: str, *keys: str) -> WindowCommand:
    return WindowCommand(
        f"export_{suffix}", lambda w: w.documents.export(f".{suffix}"), keys, _in_a_fight
    )


def _setting(name: str, value: str) -> WindowCommand:
    return WindowCommand(
        f"{name}_{value}",
        lambda w: w.change_look(**{name: value}),
        checked=lambda w: bool(getattr(w.settings.now, name) == value),
    )


def _rules(game: Ruleset) -> WindowCommand:
    label = say("command.rules", game=say(f"{game.id}.name"))
    return WindowCommand(f"rules_{game.id}", lambda w: w.show_rules(game), label=label)


def _correct_gauge(window: MainWindow) -> None:
    cards, who = window.fight_view.cards, _selected(window)
    cards.correct(who, cards.corrections(who)[0])


EXPORTS = (_export("pdf", "Ctrl+P"), _export("txt"), _export("md"))
ON_CARDS = (
    WindowCommand("edit", lambda w: w.fight_view.roster.edit(_selected(w)), ("Ctrl+I",), _one),
    WindowCommand("correct", _correct_gauge, ("F2",), _one),
    _offer("harm"),
    _offer("condition"),
    None,
    WindowCommand(
        "earlier",
        lambda w: w.fight_view.initiative.nudge(_selected(w), -1),
        ("Alt+Up",),
        _one_placed,
    ),
    WindowCommand(
        "later",
        lambda w: w.fight_view.initiative.nudge(_selected(w), 1),
        ("Alt+Down",),
        _one_placed,
    ),
    None,
    _on_selection("duplicate", "Ctrl+D"),
    _on_selection("leave", "Del"),
)

#: A menu holds commands, None for a separator, and the names of the parts filled as it opens.
MENUS: dict[str, tuple[WindowCommand | str | None, ...]] = {
    "file": (
        WindowCommand("new", lambda w: w.documents.new(), (_STANDARD.New,)),
        WindowCommand("open", lambda w: w.documents.open(), (_STANDARD.Open,)),
        "recent",
        WindowCommand("home", lambda w: w.show_start(), ("Ctrl+W",), _in_a_fight),
        None,
        WindowCommand("rename", lambda w: w.documents.rename(), (), _in_a_fight),
        WindowCommand(
            "save_elsewhere", lambda w: w.documents.save_elsewhere(), ("Ctrl+Shift+S",), _in_a_fight
        ),
        None,
        *EXPORTS,
        None,
        WindowCommand("quit", lambda w: w.close(), (_STANDARD.Quit, "Ctrl+Q")),
    ),
    "edit": (
        _move("undo", _STANDARD.Undo),
        _move("redo", _STANDARD.Redo, "Ctrl+Y", "Ctrl+Shift+Z"),
        None,
        _move("undo_round", "Ctrl+PgUp"),
        _move("redo_round", "Ctrl+PgDown"),
    ),
    "fight": (
        WindowCommand(
            "next",
            lambda w: w.fight_view.bar.advance(),
            ("Space",),
            lambda c: not c.fight.turn.ended,
        ),
        WindowCommand(
            "roll", lambda w: w.fight_view.tray.entry.setFocus(), ("Ctrl+R",), _in_a_fight
        ),
        None,
        WindowCommand("options", lambda w: w.fight_view.roster.options(), (), _in_a_fight),
        WindowCommand(
            "game_rules",
            lambda w: w.show_rules(w.fight_view.controller.ruleset),
            ("F1",),
            _in_a_fight,
        ),
        _plain("end", lambda c: c.fight.running),
        _plain("resume", lambda c: c.fight.turn.ended),
    ),
    "actions": ("offers",),
    "combatant": (
        WindowCommand(
            "improvise", lambda w: w.fight_view.quick_add.setFocus(), ("Ctrl+E",), _in_a_fight
        ),
        WindowCommand("add", lambda w: w.fight_view.roster.add(), ("Ctrl+Shift+E",), _in_a_fight),
        None,
        "card",
        *ON_CARDS,
    ),
    "view": (
        *(_setting("language", value) for value in ("system", "fr", "en")),
        None,
        *(_setting("theme", value) for value in ("system", "light", "dark")),
    ),
    "help": (
        *(_rules(game) for game in RULESETS),
        None,
        WindowCommand("about", lambda w: w.about()),
    ),
}

COMMANDS = {c.name: c for menu in MENUS.values() for c in menu if isinstance(c, WindowCommand)}
