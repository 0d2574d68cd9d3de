"""What a game says about the odds of a command: what to play, and whom to watch."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from escarmouche.core.fight.commands import Command
from escarmouche.core.fight.questions import Answer, Key
from escarmouche.core.fight.state import AnyFight
from escarmouche.core.words.messages import Text


@dataclass(frozen=True)
class Stakes:
    """The commands to play for some odds, and either their victims or their test of success."""

    commands: tuple[Command, ...]
    victims: tuple[str, ...] = ()
    succeeds: Callable[[AnyFight], bool] | None = None
    #: A rule that the commands only prepare, and that is played after them.
    then: Callable[[Any], None] | None = None
    #: A test of success that rolls on the table itself, where the fight would show no sign of it.
    test: Callable[[Any], bool] | None = None


@dataclass(frozen=True)
class Variant:
    """Another way to act, to be shown beside the chosen one. `given` supposes status values."""

    label: Text
    command: Command
    given: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    picks: Mapping[Key, Answer] = field(default_factory=dict)
