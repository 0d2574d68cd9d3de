"""Drives the real window through a sample fight, to check an installation."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from escarmouche.core.catalogue import Catalogue
from escarmouche.core.files import file_refusal
from escarmouche.core.folders import HOME_VARIABLE
from escarmouche.core.rulesets import RULESETS
from escarmouche.core.script import state_line
from escarmouche.core.state import FOES
from escarmouche.gui.application import application
from escarmouche.gui.exporting import export_fight
from escarmouche.gui.main_window import MainWindow

Checks = Iterator[tuple[str, object]]


def self_test(folder: Path, words: Catalogue) -> int:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_refusal(folder, error) from None
    application()
    errors: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: errors.append(error)
    # The user's own fights and settings are neither read nor touched.
    with TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        window = MainWindow(language=words.language, random=Random(1))
        try:
            for check, passed in _play(window, folder):
                if errors or not passed:
                    cause = f"{check} ({errors[0]!r})" if errors else check
                    print(words("cli.self_test_failed", check=cause), file=sys.stderr)
                    return 1
        finally:
            window.close()
    print(words("cli.self_test_passed"))
    return 0


def _press_enter(window: MainWindow) -> None:
    event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window.focusWidget() or window, event)
    QApplication.processEvents()


def _play(window: MainWindow, folder: Path) -> Checks:
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 720)
    window.show()
    window.documents.open_sample(RULESETS[0])
    yield "sample", window.controller
    view, commands = window.fight_view, window.menus.actions
    controller = view.controller
    commands["next"].trigger()
    _press_enter(window)
    commands["next"].trigger()
    actor = controller.fight.active
    yield "start", actor
    before = state_line(controller.session)
    targets = [w for w in controller.fight.standing if w is not actor and w.profile.side == FOES]
    controller.select([targets[0].id])
    _press_enter(window)
    after = state_line(controller.session)
    yield "attack", after != before
    commands["undo"].trigger()
    yield "undo", state_line(controller.session) == before
    commands["redo"].trigger()
    yield "redo", state_line(controller.session) == after
    QApplication.processEvents()
    yield "window.png", window.grab().save(str(folder / "window.png"))
    export_fight(controller.session.history, window.look.words, folder / "log.pdf")
    yield "log.pdf", (folder / "log.pdf").read_bytes().startswith(b"%PDF")
