"""The weapon in hand: what changing it costs, and how often it can strike.

The costs are our rulings, and apply with `strict` bookkeeping. Otherwise the GM counts them.
"""

from escarmouche.core.words.messages import say

from . import budget, positions
from .sheet import WEAPONS, Stat, Weapon
from .status import HELD, Fighter, Scene, Table, change, is_strict


def better_stat(who: Fighter) -> Stat:
    return "dexterity" if who.sheet.dexterity > who.sheet.strength else "strength"


def usual_stat(who: Fighter, weapon: Weapon) -> Stat:
    return better_stat(who) if weapon.stat == "either" else weapon.stat


def is_slow_crossbow(weapon: Weapon) -> bool:
    return weapon.kind == "crossbow" and not weapon.reloader


def needs_swap(fight: Scene, who: Fighter, weapon: Weapon) -> bool:
    """His first attack of the fight is made with any weapon, at no cost."""
    return is_strict(fight) and who.status.has_fought and weapon is not WEAPONS.used_by(who)


def most_attacks(fight: Scene, who: Fighter, weapon: Weapon) -> int:
    """Count the attacks that he can still make with this weapon in this round."""
    left = who.status.actions_left
    if needs_swap(fight, who, weapon):
        left = 0 if fight.turn.phase == HELD else max(0, left - 1)
    if is_strict(fight) and is_slow_crossbow(weapon):
        return 0 if weapon.name in who.status.unloaded else min(1, left)
    return left


def ready_weapon(fight: Scene, who: Fighter) -> Weapon:
    """Find the weapon in hand, or another if that one reaches no foe and the other does."""
    held = WEAPONS.used_by(who)
    if not is_strict(fight) or _reaches_a_foe(fight, who, held):
        return held
    usable = (each for each in WEAPONS.of(who) if most_attacks(fight, who, each))
    return next((each for each in usable if _reaches_a_foe(fight, who, each)), held)


def reaches(fight: Scene, who: Fighter, target: Fighter) -> bool:
    if not is_strict(fight):
        return True
    return positions.can_strike(fight, who, ready_weapon(fight, who), target)


def pay_for(table: Table, who: Fighter, weapon: Weapon, attacks: int) -> None:
    """Pay what these attacks cost besides their own actions: a swap, or a crossbow's one bolt."""
    name = WEAPONS.name(weapon)
    if is_slow_crossbow(weapon):
        loaded = weapon.name not in who.status.unloaded
        table.require(loaded and attacks == 1, "klaewyss.refused.once_a_round", weapon=name)
        change(table, who, unloaded=(*who.status.unloaded, weapon.name))
    if needs_swap(table.fight, who, weapon) and (left := who.status.actions_left):
        table.require(table.fight.turn.phase != HELD, "klaewyss.refused.held")
        table.require(
            attacks < left, "klaewyss.refused.swap", who=who.ref, needed=attacks + 1, count=left
        )
        budget.spend(table, who)
        take_in_hand(table, who, weapon)


def take_in_hand(table: Table, who: Fighter, weapon: Weapon) -> None:
    change(table, who, last_weapon=weapon.name)
    if table.keeps_log:
        table.note(say("klaewyss.log.swap", actor=who.ref, weapon=WEAPONS.name(weapon)))


def _reaches_a_foe(fight: Scene, who: Fighter, weapon: Weapon) -> bool:
    for foe in fight.combatants.values():
        is_foe = foe.profile.side != who.profile.side and foe.is_fighting
        if is_foe and positions.can_strike(fight, who, weapon, foe):
            return True
    return False
