"""A simulation's results in words, for `escarmouche simulate` and the window."""

from collections.abc import Iterator

from escarmouche.core.common_rules.actions.changes import field_texts
from escarmouche.core.common_rules.table_rule_texts import table_rule_text
from escarmouche.core.fight.state import AnyFight
from escarmouche.core.forecasts.simulation import ROUND_LIMIT, Results
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.core.words.messages import Message, Text, say


def assumptions(ruleset: Ruleset, fight: AnyFight) -> Iterator[Message]:
    yield say(f"{ruleset.id}.tactics")
    yield say("simulation.tactics", limit=ROUND_LIMIT)
    if any(ability.harm for who in fight.combatants.values() for ability in who.sheet.abilities):
        yield say("simulation.abilities")
    options = field_texts(
        f"{ruleset.id}.option", fight.options, ruleset.used_options(fight.options)
    )
    options += [
        say("formula.changed", rule=slot.title, formula=table_rule_text(slot, fight.options))
        for slot in ruleset.own_slots(fight.options)
    ]
    yield say("simulation.rules", options=tuple(options))


def win_text(results: Results, count: int, words: Catalogue) -> Text:
    margin = words.decimal(100 * results.margin(count))
    return say("simulation.share", share=words.percent(results.share(count)), margin=margin)


def ending(results: Results, words: Catalogue) -> str:
    draws, unfinished = (
        words.percent(results.share(n)) for n in (results.draws, results.unfinished)
    )
    mean = "—" if results.mean_rounds is None else words.decimal(results.mean_rounds)
    return words("simulation.ending", mean=mean, draws=draws, unfinished=unfinished)
