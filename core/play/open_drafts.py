"""The actions that are under way in one fight."""

from escarmouche.core.fight.state import AnyFight
from escarmouche.core.play.draft import Draft
from escarmouche.core.play.engine import Asked
from escarmouche.core.table.ruleset import Ruleset


class OpenDrafts:
    """The GM's drafts, of which his bar shows the newest, and those that players have begun."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        #: A correction made under an open draft may ask its own question, hence a stack.
        self.stack: list[Draft] = []
        #: What the newest draft waits for.
        self.asked: Asked | None = None
        #: The drafts begun on phones, each with its round and phase. They leave the bar to the GM.
        self._players: dict[Draft, tuple[int, str]] = {}

    @property
    def newest(self) -> Draft | None:
        return self.stack[-1] if self.stack else None

    @property
    def of_players(self) -> list[Draft]:
        return list(self._players)

    def add_players(self, draft: Draft, fight: AnyFight) -> None:
        self._players[draft] = _moment(fight)

    def take_over(self) -> None:
        """Make the players' drafts the GM's, so that he can answer them."""
        self.stack += reversed(self._players)
        self._players.clear()

    def remove(self, draft: Draft) -> None:
        if self._players.pop(draft, None) is None:
            self.stack.remove(draft)

    def waiting(self, fight: AnyFight) -> list[tuple[Draft, Asked]]:
        """List every draft that waits for an answer, with its questions."""
        behind = *self._players, *self.stack[:-1]
        results = [(draft, draft.run(self._ruleset, fight)) for draft in behind]
        if self.newest and self.asked:
            results.append((self.newest, self.asked))
        return [(draft, result) for draft, result in results if isinstance(result, Asked)]

    def drop_outdated(self, fight: AnyFight) -> None:
        """Drop the players' drafts that the fight has left behind."""
        for draft, moment in list(self._players.items()):
            if moment != _moment(fight) or not isinstance(draft.run(self._ruleset, fight), Asked):
                del self._players[draft]


def _moment(fight: AnyFight) -> tuple[int, str]:
    return fight.turn.round, fight.turn.phase
