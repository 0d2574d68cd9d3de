"""What a Skeranan combatant does when nobody chooses for him."""

from random import Random

from escarmouche.core.fight.commands import Command
from escarmouche.core.rulesets.skeranan import formulas

from .actions import TURN_ACTIONS, catch_breath
from .attacks import ATTACKS, attack
from .declarations import can_be_played, has_declared
from .sheet import WEAPONS
from .status import ACTIONS_PER_ROUND, Fighter, Scene


def plain_attack(who: Fighter, target: Fighter) -> Command:
    """He attacks with the weapon in hand, at the range of his last shot."""
    if WEAPONS.used_by(who).ranged:
        return attack.command(actor=who.id, target=target.id, range=who.status.last_range)
    return attack.command(actor=who.id, target=target.id)


def usual_attack(fight: Scene, who: Fighter, target: Fighter) -> Command | None:
    return plain_attack(who, target) if who.status.actions_left else None


def in_group(fight: Scene, who: Fighter, target: Fighter) -> Command | None:
    """He does what he has declared, and no more. An attack on the fallen goes to this target."""
    if not has_declared(who):
        return usual_attack(fight, who, target)
    for intent in who.status.declared:
        args = {**intent.args, "actor": who.id}
        if can_be_played(fight, who, intent):
            return TURN_ACTIONS[intent.do].command_from(args)
        if intent.do in ATTACKS:
            return TURN_ACTIONS[intent.do].command_from({**args, "target": target.id})
    return None


def act(fight: Scene, who: Fighter, target: Fighter, random: Random) -> Command | None:
    """Down to a quarter of his Breath, he catches it one turn in two."""
    winded = 4 * who.status.breath <= who.sheet.max_breath and _can_recover(fight, who)
    if winded and who.status.actions_left >= ACTIONS_PER_ROUND and random.random() < 0.5:
        return catch_breath.command(actor=who.id)
    return usual_attack(fight, who, target)


def _can_recover(fight: Scene, who: Fighter) -> bool:
    recovery = formulas.RECOVERY.fill(fight.options, who)
    return recovery.dice.count > 0 or recovery.result().total > 0
