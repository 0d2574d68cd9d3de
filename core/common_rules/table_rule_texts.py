"""How the log shows a rule that the table has changed."""

from escarmouche.core.fight.events import Throw
from escarmouche.core.fight.state import AnyCombatant
from escarmouche.core.fight.table_rules import BaseOptions
from escarmouche.core.table.formulas import Slot, Worked
from escarmouche.core.table.table import AnyTable
from escarmouche.core.words.messages import Message, say


def table_rule_text(slot: Slot, options: BaseOptions) -> Message:
    return say("formula.table_rule", formula=slot.worded(options))


def note_protection(table: AnyTable, who: AnyCombatant, stopped: Worked) -> None:
    """Log what the table's own formula takes off a blow."""
    dice = stopped.outcome.dice
    table.note(
        say("formula.protection", who=who.ref, total=stopped.breakdown),
        throws=[Throw(who.ref, dice, stopped.total, stopped.filled.title)] if dice else [],
    )
