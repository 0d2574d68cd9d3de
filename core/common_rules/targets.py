"""The target that the action bar proposes."""

from escarmouche.core.fight.state import AnyCombatant, AnyFight
from escarmouche.core.table.ruleset import Ruleset


def default_target(
    ruleset: Ruleset, fight: AnyFight, who: AnyCombatant, last: str | None
) -> str | None:
    """Propose his last target, or else the first foe that he can reach. The hidden come last."""
    standing = [each for each in fight.fighting if each is not who]
    in_reach = [each for each in standing if ruleset.reaches(fight, who, each)]
    if any(each.id == last for each in in_reach):
        return last
    foes = [each for each in in_reach if each.profile.side != who.profile.side]
    return min(foes, key=lambda foe: foe.profile.hidden).id if foes else None
