"""The rules page. It stays open beside the fight, and changes nothing until Apply."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent

from escarmouche.core.common_rules.actions import flow
from escarmouche.core.fight.table_rules import BaseOptions
from escarmouche.core.table.game import Game, game_of
from escarmouche.core.words.messages import Refusal
from escarmouche.gui.rules.editor import RulesEditor
from escarmouche.gui.rules.example_panel import ExamplePanel
from escarmouche.gui.rules.game_editor import GameEditor
from escarmouche.gui.rules.saved_game import SavedGame
from escarmouche.gui.rules.saved_sets import SavedSets
from escarmouche.gui.rules.written_rules import written_rules
from escarmouche.gui.widgets.context import Context
from escarmouche.gui.widgets.controls import ENTER_KEYS, Button, Paragraph, column, row
from escarmouche.gui.widgets.dialogs import Dialog


class RulesPage(Dialog):
    """The rules of the open fight if it is of this game, or else those of the game's new fights."""

    #: A named game has been saved.
    game_saved = Signal()
    #: The named game in which the GM wants to begin a fight.
    fight_requested = Signal(object)

    def __init__(self, context: Context, game: Game) -> None:
        ruleset = game.ruleset
        look = context.look.for_game(ruleset.id)
        words = look.words
        is_unnamed = ruleset.templates and not game.name
        title = words("command.rules_unnamed" if is_unnamed else "command.rules", game=game.title)
        super().__init__(look, title, context.parent)
        self.ruleset = ruleset
        controller = context.controller
        self._controller = controller if controller and controller.game == game else None
        self.editor = (GameEditor if ruleset.templates else RulesEditor)(look, ruleset)
        self.example = ExamplePanel(look, ruleset)
        self.browser = self.editor.browser
        self.message = Paragraph(look)
        self.sets: SavedGame | SavedSets
        if ruleset.templates:
            self.sets = SavedGame(look, game, self.message)
            self.sets.adopted.connect(self.apply)
            self.sets.saved.connect(self.game_saved)
        else:
            self.sets = SavedSets(
                look, ruleset, context.settings, self.message, self._checked_draft
            )
        self.play = Button(look, words("games.play"), self._play)
        self.discard = Button(look, words("rules_page.discard"), super().reject)
        self.close_button = Button(look, words("rules_page.close"), self.reject)
        self.apply_button = Button(look, words("rules_page.apply"), self.apply, kind="primary")
        body = row(look, (self.editor, 5), (self.example, 2), gap=8)
        ends = self.discard, self.close_button, self.play, self.apply_button
        buttons = row(look, self.sets, None, *ends)
        column(self, (body, 1), self.message, buttons, gap=look.px(8), margin=look.px(10))
        self.discard.hide()
        self.play.setVisible(bool(ruleset.templates) and self._controller is None)
        self.sets.keep.setEnabled(self._controller is not None)
        #: The options that hold now, and the editor's values when it shows them.
        self._in_force: BaseOptions = (
            self._controller.fight.options if self._controller else self.sets.starting_options()
        )
        self._applied: dict[str, Any] = {}
        self._written: BaseOptions | None = None
        #: Whether the GM has picked a set since he last applied, even one that changes nothing.
        self._has_picked = False
        self._show_in_force()
        self.sets.begin_with(self._in_force)
        self.editor.edited.connect(self._follow_edit)
        self.editor.turned.connect(self._refresh_example)
        self.sets.picked.connect(self._take_set)
        if self._controller:
            self._controller.changed.connect(self._follow_fight)
        elif not self.message.text():
            hint = "games.describe_help" if ruleset.templates else "rules_page.no_fight"
            self.message.show_text(words(hint), "muted")
        self.fit_to_screen(1200, 600)
        self.close_on_standard_key()
        self.editor.list.setFocus()

    @property
    def has_changes(self) -> bool:
        return self.editor.values() != self._applied

    def apply(self) -> bool:
        """Make the draft one step of the fight, and save it for new fights if that is ticked.

        Return whether all of that was done.
        """
        if (options := self._checked_draft()) is None:
            return False
        words, controller = self.look.words, self._controller
        keeps = self.sets.wants(options, is_news=self.has_changes or self._has_picked)
        # A fight that a script began gets the key of its game when that game is first saved.
        gets_key = keeps and controller and controller.game != game_of(self.ruleset, options)
        try:
            name = self.sets.checked_name(options) if keeps else None
            if controller and (self.has_changes or gets_key):
                controller.attempt(flow.set_options.command(values=options.model_dump(mode="json")))
        except Refusal as refusal:
            self.message.show_text(self.editor.point_at(refusal), "bad")
            return False
        if controller and controller.failure and controller.fight.options != options:
            self.message.show_text(words.render(controller.failure.message), "bad")
            return False
        said = []
        if controller:
            self._mark_applied()
            said.append(words("rules_page.applied"))
        try:
            if keeps:
                said.append(self.sets.remember(name, options))
        except Refusal as refusal:
            said.append(words("rule_sets.not_kept", reason=refusal.message))
            self.message.show_text(" ".join(said), "bad")
            return False
        if not controller:
            self._in_force = options
            self._mark_applied()
        self._has_picked = False
        self.message.show_text(" ".join(said), "good")
        self.setWindowTitle(words("command.rules", game=game_of(self.ruleset, options).title))
        return True

    def leave_fight(self) -> None:
        """Close with the fight. A draft stays open, and can still be kept for new fights."""
        if not self.has_changes:
            super().reject()
        elif self._controller:
            self._controller.changed.disconnect(self._follow_fight)
            self._controller = None
            self.sets.keep.setChecked(True)
            self.sets.keep.setEnabled(False)
            self._refresh_example()
            self.message.show_text(self.look.words("rules_page.no_fight"), "accent")

    def reject(self) -> None:
        if self.has_changes:
            self.message.show_text(self.look.words("rules_page.unapplied"), "bad")
            self.discard.show()
            self.raise_()
        else:
            super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif (
            self.has_changes
            or self._has_picked
            or self.sets.isAncestorOf(self.focusWidget() or self)
        ):
            self.apply()

    def _play(self) -> None:
        if self.apply():
            self.reject()
            self.fight_requested.emit(game_of(self.ruleset, self._in_force))

    def _checked_draft(self) -> BaseOptions | None:
        self.editor.fields.fix_names()
        try:
            return self.editor.checked()
        except Refusal as refusal:
            self.message.show_text(self.editor.point_at(refusal), "bad")
            return None

    def _take_set(self, options: BaseOptions) -> None:
        self._has_picked = True
        self.editor.put(options)

    def _follow_fight(self) -> None:
        """Keep up with play and with undo. A draft is never overwritten."""
        assert self._controller is not None
        options = self._controller.fight.options
        if options == self._in_force:
            self._refresh_example()
            return
        self._in_force = options
        if self.has_changes:
            self._applied = {}  # The draft is still to be applied.
            self._refresh_example()
        else:
            self._show_in_force()
            self.message.show_text("")

    def _show_in_force(self) -> None:
        self.editor.blockSignals(True)
        self.editor.put(self._in_force)
        self.editor.blockSignals(False)
        self._mark_applied()

    def _mark_applied(self) -> None:
        self._applied = self.editor.values()
        self._write_rules(self._in_force)
        self.discard.hide()
        self._refresh_example()

    def _write_rules(self, options: BaseOptions) -> None:
        # Writing them again would lose the reader's place at each step of the fight.
        if options != self._written:
            self._written = options
            self.browser.setHtml(written_rules(self.look, self.ruleset, options))

    def _follow_edit(self) -> None:
        self.discard.hide()
        pending = self.look.words("rules_page.pending") if self.has_changes else ""
        self.message.show_text(pending, "accent")
        self._refresh_example()

    def _refresh_example(self) -> None:
        self.example.setVisible(self.editor.page is not self.browser)
        try:
            draft = self.editor.checked() if self.has_changes else self._in_force
        except Refusal:
            draft = None
        if self.editor.page is self.browser:
            self.example.work.start(None)
            self._write_rules(draft or self._in_force)
            return
        fight = self._controller.fight if self._controller else None
        self.example.present(fight, self.editor.slot, self._in_force, draft)
