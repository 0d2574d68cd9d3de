"""The target that the action bar proposes."""

from escarmouche.core.fight.state import AnyCombatant, AnyFight
from escarmouche.core.table.ruleset import Ruleset


def default_target(
    ruleset: Ruleset, fight: AnyFight, who: AnyCombatant, last: str | None
) -> str | None:
    """Propose his last target, or else the first foe that he can reach. The hidden come last."""

    def in_reach(other: AnyCombatant) -> bool:
        return other is not who and other.is_fighting and ruleset.reaches(fight, who, other)

    if last in fight.combatants and in_reach(fight[last]):
        return last
    foes = [each for each in fight.combatants.values() if each.profile.side != who.profile.side]
    foes.sort(key=lambda foe: foe.profile.hidden)
    return next((foe.id for foe in foes if in_reach(foe)), None)
