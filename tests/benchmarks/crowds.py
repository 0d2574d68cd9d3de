"""How a fight grows with its combatants, in every game: 20 against 200."""

from collections import Counter
from contextlib import closing
from itertools import cycle, islice
from random import Random

from benchmarks.growth import Stopwatch
from escarmouche.core.fight.commands import Command
from escarmouche.core.play.engine import run
from escarmouche.core.play.first_step import new_fight
from escarmouche.core.rulesets import RULESETS
from escarmouche.core.scripts.samples import sample_script
from escarmouche.core.storage.session import Session
from escarmouche.core.table.answers import Answers
from escarmouche.gui.app.application import application
from escarmouche.gui.export.exporting import export_fight
from support.scripted import EN

SIZES = 20, 200
TRIES = 3


def recruits(sample, size):
    """The sample's cast, multiplied so that the sides keep their proportions."""
    counts = Counter(islice(cycle(range(len(sample.combatants))), size))
    return [{**sample.combatants[number], "count": count} for number, count in counts.items()]


def play(session, command, random):
    session.commit([run(session.ruleset, session.fight, command, Answers(random))])


def play_round(session, random):
    """Everyone makes his usual attack once, if he has one. Each step is saved by itself."""
    game, number = session.ruleset, session.fight.turn.round
    everyone = session.fight.fighting
    foes = {
        side: [who.id for who in everyone if who.profile.side != side]
        for side in session.fight.sides
    }
    while session.fight.turn.round == number:
        fight = session.fight
        if who := fight.active:
            # Drawn from lists made once, so that the GM's choice is not counted as our work.
            drawn = (fight[random.choice(foes[who.profile.side])] for _ in range(100))
            foe = next((each for each in drawn if each.is_fighting), None)
            if attack := foe and game.usual_attack(fight, who, foe):
                play(session, attack, random)
        play(session, Command("next"), random)


def one_fight(watch, game, size, path, seed):
    sample, random, name = sample_script(game, EN), Random(seed), EN(f"{game.id}.name")
    muster = Command("muster", {"combatants": recruits(sample, size)})
    with closing(Session.create(game, new_fight(game, "", sample.options), path)) as session:
        with watch.timing(f"Joining: {name}", size):
            play(session, muster, random)
        assert len(session.fight.combatants) == size
        with watch.timing(f"Starting: {name}", size):
            play(session, Command("start"), random)
        with watch.timing(f"A round: {name}", size):
            play_round(session, random)
    with watch.timing(f"Opening after it: {name}", size):
        session = Session.open(path)
    with closing(session), watch.timing(f"Exporting to PDF: {name}", size):
        export_fight([session.history], EN, path.with_suffix(".pdf"))


def mean_fight(watch, game, size, folder):
    """Time ten small fights or one large: a short run alone could catch a lucky moment."""
    totals, count = Counter(), max(SIZES) // size
    folder.mkdir()
    for seed in range(count):
        one = Stopwatch()
        one_fight(one, game, size, folder / str(seed), seed)
        totals.update({name: times[size] for name, times in one.best.items()})
    for name, seconds in totals.items():
        watch.record(name, size, seconds / count)


def measure(folder):
    application()
    for game in RULESETS:
        watch = Stopwatch()
        for attempt in range(TRIES):
            for size in SIZES:
                mean_fight(watch, game, size, folder / f"{game.id}-{size}-{attempt}")
        yield from watch.lines("combatants")
