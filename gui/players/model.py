"""What the players' screen shows: the public model, in words."""

from dataclasses import dataclass

from escarmouche.core.dice.expression import Die
from escarmouche.core.fight.display import Gauge
from escarmouche.core.players.model import HAZARDS, PublicCombatant, PublicFight
from escarmouche.core.words.catalogue import Catalogue


@dataclass(frozen=True)
class Seen:
    """One card of the screen. `fill` is how full a player's gauge is; a foe has none."""

    name: str
    state: str
    details: str
    fill: float | None
    out: bool
    acting: bool
    hurt: bool = False
    hazard: bool = False


@dataclass(frozen=True)
class ShownRoll:
    name: str
    dice: tuple[Die, ...]
    result: str


@dataclass(frozen=True)
class PlayersView:
    moment: str
    acting: str
    next: str
    party: tuple[Seen, ...]
    others: tuple[Seen, ...]
    roll: ShownRoll | None


def players_view(fight: PublicFight, words: Catalogue) -> PlayersView:
    def seen(who: PublicCombatant) -> Seen:
        gauges = [Gauge(*each) for each in who.gauges]
        counters = (Gauge(*each).text for each in who.counters)
        details = *(gauge.text for gauge in gauges[1:]), *who.badges, *who.conditions, *counters
        return Seen(
            who.name,
            words.render(gauges[0].text if gauges else who.state),
            " · ".join(map(words.render, details)),
            gauges[0].value / gauges[0].maximum if gauges else None,
            out=who.health == "down",
            acting=any(who.handle == each.handle for each in fight.acting),
            hurt=who.health == "hurt",
            hazard=who.side == HAZARDS,
        )

    moment = "report.over" if fight.ended else "log.round" if fight.round else "public.preparing"
    roll = fight.roll
    return PlayersView(
        words(moment, round=fight.round),
        ", ".join(who.name for who in fight.acting),
        fight.next.name if fight.next else "",
        tuple(seen(who) for who in fight.combatants if who.player),
        tuple(seen(who) for who in fight.combatants if not who.player),
        ShownRoll(roll.name, roll.dice, words.render(roll.result)) if roll else None,
    )
