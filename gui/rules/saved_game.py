"""The line of the rules page that saves a named game, so that its next fights have the change."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from escarmouche.core.fight.table_rules import BaseOptions
from escarmouche.core.library import games
from escarmouche.core.table.game import Game, game_of
from escarmouche.gui.look.look import Look
from escarmouche.gui.widgets.controls import Button, Paragraph, row


class SavedGame(QWidget):
    #: The GM has asked for these options, which are not applied yet.
    picked = Signal(object)
    #: He wants a game that is only in the open fight to be saved now.
    adopted = Signal()
    saved = Signal()

    def __init__(self, look: Look, game: Game, message: Paragraph) -> None:
        super().__init__()
        words = self._words = look.words
        self._game, self._message = game, message
        self.keep = QCheckBox(words("games.keep"))
        self.adopt = Button(look, words("games.adopt"), self._adopt, icon="plus")
        self.take = Button(look, words("games.take"), self._take)
        self.setLayout(row(look, self.keep, self.adopt, self.take))
        self._saved: Game | None = None

    def starting_options(self) -> BaseOptions:
        game = games.saved_version(self._game) or self._game
        if game.options is None:
            game = games.from_template(game.ruleset, game.ruleset.templates[0], self._words)
        return games.described(game)

    def begin_with(self, options: BaseOptions) -> None:
        """Say how the game in force stands to the saved one. An old fight must not undo it."""
        self._game = game_of(self._game.ruleset, options)
        self._saved = saved = games.saved_version(self._game)
        is_same = saved is not None and games.renamed(saved, self._game.name).options == options
        in_a_fight = self.keep.isEnabled()
        self.keep.setChecked(is_same or not in_a_fight)
        self.keep.setVisible(in_a_fight and saved is not None)
        self.adopt.setVisible(in_a_fight and saved is None)
        self.take.setVisible(in_a_fight and saved is not None and saved.options != options)
        if not is_same:
            key = "games.differs" if saved else "games.not_saved"
            self._message.show_text(self._words(key) if in_a_fight else "", "accent")

    def wants(self, options: BaseOptions, *, is_news: bool) -> bool:
        return self.keep.isChecked()

    def checked_name(self, options: BaseOptions) -> str:
        """A game that was renamed after this fight began keeps its new name."""
        game, saved = game_of(self._game.ruleset, options), games.saved_version(self._game)
        if saved and game.name == self._game.name:
            game = games.renamed(game, saved.name)
        elif not saved and game.name and game.name == self._game.name:
            game = games.renamed(game, games.free_name(game))
        games.check_game(game)
        return game.name

    def remember(self, name: str | None, options: BaseOptions) -> str:
        """Save the game, and return what to tell the GM."""
        assert name is not None
        games.save_game(games.renamed(game_of(self._game.ruleset, options), name))
        self.begin_with(options)
        self.saved.emit()
        return self._words("games.kept", name=name)

    def _adopt(self) -> None:
        self.keep.setChecked(True)
        self.adopted.emit()
        self.keep.setChecked(self._saved is not None)

    def _take(self) -> None:
        if saved := games.saved_version(self._game):
            self.keep.setChecked(True)
            self.picked.emit(saved.options)
            self._message.show_text(self._words("rule_sets.picked", name=saved.name), "accent")
