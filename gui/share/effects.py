"""Does in the fight what a phone has asked for."""

from escarmouche.core.fight.offers import Proposal
from escarmouche.core.phones.messages import Answered, Effect
from escarmouche.gui.controller import Controller


def carry_out(effect: Effect, controller: Controller) -> None:
    with controller.for_a_phone():
        if isinstance(effect, Answered):
            controller.answer_draft(effect.draft, {effect.key: effect.answer})
        elif isinstance(effect, Proposal):
            controller.propose(effect)
        else:
            controller.attempt(effect)
