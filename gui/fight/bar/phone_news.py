"""What the action bar says of the players' phones."""

from escarmouche.core.fight.questions import asked_of
from escarmouche.core.words.messages import Message, Who, say
from escarmouche.gui.fight.bar.composer import Composer


def phone_news(composer: Composer) -> Message | None:
    """Tell of a proposal, of a roll that a player has begun, or of what he has just declared."""
    controller = composer.controller
    if composer.proposed:
        return say("phone.bar.proposal_refused" if composer.refusal else "phone.bar.proposal")
    if controller.session.history.looking:
        return None
    if controller.proposal:
        return say("phone.bar.proposal_waits", who=Who(controller.proposal.actor))
    if controller.drafts.of_players:
        questions = (each for _, asked in controller.waiting() for each in asked.questions)
        return say("phone.bar.rolling", who=Who(asked_of(next(questions))))
    if controller.last_done and controller.last_done is controller.sent_by_phone:
        if "actor" not in (args := controller.last_done.args) and args.get("targets"):
            # This step's own label names nobody.
            return say("phone.bar.has_declared", who=Who(args["targets"][0]))
        history = controller.session.history
        return say("phone.bar.declared", step=history.line[history.head].label)
    return say("phone.bar.declaring") if composer.after_phone else None
