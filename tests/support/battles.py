"""A game's sample, filled up to sixteen combatants and played for some rounds."""

from random import Random

from escarmouche.core.fight.commands import Command
from escarmouche.core.play.engine import run
from escarmouche.core.scripts.samples import open_sample
from escarmouche.core.table.answers import Answers
from escarmouche.core.words.messages import Refusal
from support.scripted import FR


def battle(game, words=FR, rounds=3, path=None, prepare=lambda play, fight: None):
    """Everyone attacks a foe whenever he can. The session is left at the end of the last round."""
    session, random = open_sample(game, words, path), Random(3)

    def attempt(command):
        result = run(game, session.fight, command, Answers(random))
        return None if isinstance(result, Refusal) else result

    def play(do, **args):
        session.commit([run(game, session.fight, Command(do, args), Answers(random))])

    def attack():
        fight = session.fight
        holders = [fight.turn.active] if fight.turn.active else fight.turn.group
        for who in map(fight.combatants.get, holders or fight.combatants):
            foes = [each for each in fight.fighting if each.profile.side != who.profile.side]
            if foes and who.is_fighting:
                target = random.choice(foes)
                command = (
                    game.act(fight, who, target, random)
                    if game.act
                    else game.usual_attack(fight, who, target)
                )
                if command and (done := attempt(command)):
                    return done
        return None

    while len(session.fight.combatants) < 16:
        play("duplicate", targets=list(session.fight.combatants)[-1:])
    prepare(play, session.fight)
    play("start")
    while (done := attack() or attempt(Command("next"))).fight.turn.round <= rounds:
        session.commit([done])
    return session
