"""The list in which the GM picks a game."""

from PySide6.QtWidgets import QComboBox

from escarmouche.core.library.games import all_games
from escarmouche.core.table.game import Game
from escarmouche.gui.look.look import Look


class GamePicker(QComboBox):
    """The games of the app, then the GM's own. `chosen` is listed even if it is not saved."""

    def __init__(self, look: Look, chosen: Game) -> None:
        super().__init__()
        self.games = all_games()
        if chosen not in self.games:
            self.games.append(chosen)
        self.addItems([look.words.render(game.title) for game in self.games])
        self.setAccessibleName(look.words("form.game"))
        self.setMaximumWidth(look.px(440))
        self.put(chosen.id)

    def value(self) -> Game:
        return self.games[self.currentIndex()]

    def put(self, game_id: str) -> None:
        self.setCurrentIndex([game.id for game in self.games].index(game_id))
