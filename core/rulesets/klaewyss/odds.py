"""Which Klaewyss actions have odds, and the alternatives that are shown beside them."""

from collections.abc import Iterator
from itertools import combinations, islice, pairwise

from escarmouche.core.fight.commands import Command
from escarmouche.core.rulesets.klaewyss.actions import ABILITIES
from escarmouche.core.table.stakes import Stakes, Variant
from escarmouche.core.words.messages import Who, say

from . import attacks, flight, volley
from .status import Scene

_MOST_SPLITS = 15
_ATTACKS = attacks.attack.name, volley.shoot.name


def stakes(fight: Scene, command: Command) -> Stakes | None:
    actor = command.args.get("actor", "")
    if command.do in _ATTACKS:
        return Stakes((command,), victims=tuple(command.args["targets"]))
    if command.do in (flight.flee.name, flight.chase.name):
        return Stakes((command,), succeeds=lambda after: after[actor].status.position != "contact")
    if command.do == flight.shove.name:
        return Stakes((command,), succeeds=lambda after: not after[actor].status.surrounded)
    return ABILITIES.stakes(fight, command)


def variants(fight: Scene, command: Command) -> Iterator[Variant]:
    """List each way to split the same attacks among the same targets."""
    yield from ABILITIES.variants(fight, command)
    if command.do not in _ATTACKS or len(targets := command.args["targets"]) < 2:
        return
    total = sum(targets.values())
    for cuts in islice(combinations(range(1, total), len(targets) - 1), _MOST_SPLITS):
        shares = dict(zip(targets, (b - a for a, b in pairwise((0, *cuts, total))), strict=True))
        label = tuple(say("klaewyss.odds.share", who=Who(w), count=n) for w, n in shares.items())
        yield Variant(label, command.with_values({"targets": shares}))
