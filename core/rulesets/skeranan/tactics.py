"""What a Skeranan combatant does when nobody chooses for him."""

from escarmouche.core.commands import Command
from escarmouche.core.rulesets.skeranan.rolls import weapon_in_hand
from escarmouche.core.rulesets.skeranan.status import Fighter, Scene


def usual_attack(fight: Scene, who: Fighter, target: Fighter) -> Command | None:
    """With the weapon in hand, and at the range of his last shot."""
    if not who.status.actions_left:
        return None
    distance = {"range": who.status.last_range} if weapon_in_hand(who).ranged else {}
    return Command("attack", {"actor": who.id, "target": target.id, **distance})
