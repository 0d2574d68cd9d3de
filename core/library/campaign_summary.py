"""What lists show of a campaign: each fight in a line, and each character's health."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from escarmouche.core.common_rules import party
from escarmouche.core.common_rules.card import full_card
from escarmouche.core.common_rules.party import Handover
from escarmouche.core.history.tree import Tick
from escarmouche.core.library.campaigns import Campaign
from escarmouche.core.play.first_step import next_fight
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.words.catalogue import Catalogue


@dataclass(frozen=True)
class FightSummary:
    title: str
    round: int
    ended: bool
    #: The digest of what it began from, and what it leaves to the next.
    follows: str
    leaves: Handover
    foes: tuple[str, ...]
    dead: tuple[str, ...]
    absent: tuple[str, ...]


@dataclass(frozen=True)
class Health:
    """A character as he stands, in words. `vigour` runs from 0 to 1."""

    name: str
    vigour: float
    gauges: str
    #: The one gauge that says most: his wounds if he has any.
    figure: str
    states: str


def summary_of(campaign: Campaign, path: Path, tick: Tick | None = None) -> FightSummary:
    with closing(campaign.open_fight(path, tick)) as session:
        fight = session.fight
    everyone, living = fight.combatants.values(), party.living(campaign.ruleset, fight)
    return FightSummary(
        fight.about.title or path.stem,
        fight.turn.round,
        fight.turn.ended,
        fight.about.follows,
        party.handover(campaign.ruleset, fight),
        foes=tuple(who.name for who in everyone if not who.profile.player),
        dead=tuple(who.name for who in everyone if who.profile.player and who not in living),
        absent=tuple(member["name"] for member in fight.about.absent),
    )


def health_of(ruleset: Ruleset, given: Handover, words: Catalogue) -> list[Health]:
    """Describe the party as it would enter the next fight."""
    fight, words, found = next_fight(ruleset, given).fight, words.for_game(ruleset.id), []
    for who in fight.combatants.values():
        card = full_card(ruleset, fight, who)
        gauges = " · ".join(words.render(gauge.text) for gauge in card.gauges)
        states = tuple(badge.text for badge in card.badges if not badge.passing)
        vigour = 0 if who.status.out else card.vigour
        figure = words.render((card.wounds if card.wounds and card.hurt else card.gauge).text)
        found.append(Health(who.name, vigour, gauges, figure, words.render(states, fight.name_of)))
    return found
