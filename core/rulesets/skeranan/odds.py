"""Which Skeranan actions have odds, and the alternatives that are shown beside them."""

from collections.abc import Iterator

from escarmouche.core.fight.commands import Arguments, Command
from escarmouche.core.rulesets.skeranan.actions import ABILITIES
from escarmouche.core.table.stakes import Stakes, Variant
from escarmouche.core.words.messages import Who, say

from . import attacks
from .actions import defend, take_cover
from .declarations import declare, own_arguments
from .defence import RANGE_NAMES, ranges_of
from .sheet import WEAPONS
from .status import Scene
from .tactics import plain_attack

_DEFENCES = defend.name, take_cover.name


def stakes(fight: Scene, command: Command) -> Stakes | None:
    """The odds of a defence are those of the attack that he is likeliest to face."""
    played = _as_played(command)
    if played.do in attacks.ATTACKS:
        return Stakes((played,), victims=(played.args["target"],))
    if threat := _threat(fight, played):
        return Stakes((played, threat), victims=(played.args["actor"],))
    return ABILITIES.stakes(fight, played)


def variants(fight: Scene, command: Command) -> Iterator[Variant]:
    played = _as_played(command)
    yield from ABILITIES.variants(fight, played)
    if threat := _threat(fight, played):
        attacker = Who(threat.args["actor"])
        yield Variant(say("skeranan.odds.guarded", who=attacker), played)
        yield Variant(say("skeranan.odds.unguarded", who=attacker), threat)
    elif played.do in attacks.ATTACKS and played.args.get("range"):
        weapon = WEAPONS.used_by(fight[played.args["actor"]], played.args.get("weapon"))
        for distance in ranges_of(weapon):
            yield Variant(RANGE_NAMES[distance], played.with_values({"range": distance}))


def _as_played(command: Command) -> Command:
    """Turn a declaration into the action that it declares, for the first who declares it."""
    if command.do != declare.name or command.args.get("repeat"):
        return command
    args = {name: value for name, value in command.args.items() if value is not None}
    actor = args.get("actor") or args["actors"][0]
    return Command(args["action"], Arguments({**own_arguments(args), "actor": actor}))


def _threat(fight: Scene, defence: Command) -> Command | None:
    """Find the attack of a foe who last struck at him, or else of the one with the best Career."""
    if defence.do not in _DEFENCES:
        return None
    who = fight[defence.args["actor"]]
    foes = [each for each in fight.fighting if each.profile.side != who.profile.side]
    foe = max(
        foes, key=lambda each: (each.status.last_target == who.id, each.sheet.career), default=None
    )
    return plain_attack(foe, who) if foe else None
