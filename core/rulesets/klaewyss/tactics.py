"""What a Klaewyss combatant does when nobody chooses for him."""

from escarmouche.core.commands import Command
from escarmouche.core.rulesets.klaewyss.status import Fighter, Scene


def usual_attack(fight: Scene, who: Fighter, target: Fighter) -> Command | None:
    """A full attack with the weapon in hand."""
    left = who.status.actions_left
    return Command("attack", {"actor": who.id, "targets": {target.id: left}}) if left else None
