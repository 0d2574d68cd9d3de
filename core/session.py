"""An open fight. Every change is saved before it shows in `fight`."""

from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Self

from escarmouche.core.engine import Done
from escarmouche.core.fight_file import FightFile, reading
from escarmouche.core.history import History, Step, line_to
from escarmouche.core.messages import Refusal, say
from escarmouche.core.ruleset import Ruleset
from escarmouche.core.rulesets import RULESETS
from escarmouche.core.state import AnyFight


class Session:
    def __init__(self, file: FightFile, ruleset: Ruleset) -> None:
        self.file = file
        self.ruleset = ruleset
        self.history = self._read()

    @classmethod
    def create(cls, ruleset: Ruleset, first: Done, path: Path | None = None) -> Self:
        """A new fight, saved at `path` or else kept in memory."""
        file = FightFile.in_memory(ruleset.id, first)
        if path is None:
            return cls(file, ruleset)
        with closing(file):
            file.copy_to(path)
        return cls.open(path, [ruleset])

    @classmethod
    def open(cls, path: Path, rulesets: Sequence[Ruleset] = RULESETS) -> Self:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(closing(FightFile.open(path)))
            game = file.cover().ruleset
            ruleset = next((each for each in rulesets if each.id == game), None)
            if ruleset is None:
                raise Refusal(say("file.unknown_game", name=game), places=(str(path),))
            session = cls(file, ruleset)
            on_failure.pop_all()
        return session

    @property
    def fight(self) -> AnyFight:
        return self.history.fight

    def close(self) -> None:
        self.file.close()

    def commit(self, actions: Sequence[Done]) -> list[Step]:
        """Save finished actions in one transaction, each as a step."""
        steps = self.file.append(actions) if actions else []
        if steps:
            self.history.extend(steps)
        return steps

    def move(self, move: str) -> None:
        """Undo or redo a step or a round."""
        position = self.history.destination(move)
        if position is None:
            raise Refusal(say(f"refused.no_{move}"))
        fight = self.history.state_at(position)
        self.file.move_head(self.history.line[position].id, fight)
        self.history.move(position, fight)

    def reload(self) -> None:
        """Catch up with what another window has saved."""
        self.history = self._read()

    def continue_in(self, path: Path) -> None:
        """Copy the fight with its whole history, and save to the copy from now on."""
        self.file.copy_to(path)
        previous, self.file = self.file, FightFile.open(path)
        previous.close()
        self.reload()

    def rename_file(self, path: Path) -> None:
        """Give the file a name that is free. If the system will not, it keeps the one it has."""
        current = self.file.path
        assert current is not None
        self.file.close()
        with suppress(OSError):
            current = current.rename(path)
        self.file = FightFile.open(current)
        self.reload()

    def _read(self) -> History:
        steps = self.file.read_steps()
        with reading(self.file.path):
            line = line_to(steps, self.file.tip or 0)
            return History(
                self.ruleset, line, [step.id for step in line].index(self.file.head or 0)
            )
