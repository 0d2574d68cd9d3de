"""What Skeranan keeps during a fight, and its options."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from escarmouche.core.common_rules.initiative import InitiativeStatus
from escarmouche.core.fight.state import Combatant, Fight, NoBoard
from escarmouche.core.fight.table_rules import BaseOptions
from escarmouche.core.table.table import Table as BaseTable
from escarmouche.core.table.table import status_changer
from escarmouche.core.validation.models import (
    HOUSE,
    READING,
    Amount,
    Model,
    Name,
    Score,
    Tally,
    Whole,
)

from .sheet import Sheet

ACTIONS_PER_ROUND = 2
DECLARATION, RESOLUTION, REACTION = "declaration", "resolution", "reaction"

Range = Literal["point_blank", "short", "medium", "long", "beyond"]


class Options(BaseOptions):
    roll_dice: Annotated[Whole, Field(ge=2, le=8), HOUSE] = 3
    active_defence: Annotated[Literal["replaces", "best_of"], READING] = "replaces"
    defence_timing: Annotated[Literal["own_turn", "declaration"], READING] = "own_turn"
    cover_against_shots: Annotated[bool, HOUSE] = True


class Wound(Model):
    """A wound. One that the armour cancelled has severity 0, and shows only on the track."""

    type: Name
    severity: Annotated[Tally, Field(ge=0)]
    absorbed: Annotated[Tally, Field(ge=0)] = 0


class Intent(Model):
    """A declared action, as the arguments of its command. Nothing changes `args` in place."""

    do: str
    args: dict[str, Any]


class Status(InitiativeStatus):
    breath: Amount = 0
    wounds: tuple[Wound, ...] = ()
    actions_left: Score = ACTIONS_PER_ROUND
    prone: bool = False
    cover: bool = False
    active_defence: Tally | None = None
    #: What the GM has added to Defence, until the round ends.
    defence_correction: Tally = 0
    #: The bonus that allies have given to his next roll.
    helped: Tally = 0
    #: What his initiative will gain in the reaction phase.
    initiative_gain: Tally = 0
    #: What he has declared and not played yet.
    declared: tuple[Intent, ...] = ()
    #: All that he has declared this round, and in the one before.
    plan: tuple[Intent, ...] = ()
    last_plan: tuple[Intent, ...] = ()
    last_weapon: str | None = None
    last_target: str | None = None
    last_range: Range = "short"

    @property
    def severity(self) -> int:
        return sum([wound.severity for wound in self.wounds])


Fighter: TypeAlias = Combatant[Sheet, Status]
Scene: TypeAlias = Fight[Sheet, Status, Options, NoBoard]
Table: TypeAlias = BaseTable[Sheet, Status, Options, NoBoard]
change = status_changer(Status)
