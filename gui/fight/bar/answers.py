"""Which questions the GM's Enter answers, and which it leaves to the players' phones."""

from collections.abc import Collection, Mapping, Sequence

from escarmouche.core.fight.questions import Answer, Choice, Key, Question, asked_of
from escarmouche.core.play.draft import at_the_table
from escarmouche.gui.controller import Controller


def put_to_the_gm(controller: Controller, questions: Sequence[Question]) -> list[Question]:
    """List the questions that the bar shows. The app answers the others."""
    if controller.draft and controller.asked:
        return [q for q in questions if controller.draft.must_ask(q, controller.asked.fight)]
    return [q for q in questions if len(questions) == 1 or at_the_table(q, controller.fight)]


def entered_answers(
    controller: Controller,
    questions: Sequence[Question],
    typed: Mapping[Key, Answer | None],
    *,
    rest: bool,
) -> dict[Key, Answer]:
    """Complete what was typed with the app's answers.

    A phone's question stays open, unless Enter has nothing else to do or the GM wants the `rest`.
    """
    only_phones = all(map(controller.is_for_a_phone, put_to_the_gm(controller, questions)))
    gives_up = rest or (controller.asked and only_phones and not any(typed.values()))
    return {
        each.key: typed.get(each.key) or each.default(controller.random)
        for each in questions
        if typed.get(each.key) or gives_up or not controller.is_for_a_phone(each)
    }


def settled_choices(
    controller: Controller,
    choices: Mapping[Choice, str],
    picked: Collection[Key],
    answered: Sequence[Question],
) -> dict[Choice, str]:
    """Keep the choices that are not left to a phone.

    The GM chooses in a player's place by picking an option, or by typing that player's dice.
    """
    answered_for = {asked_of(each) for each in answered}
    return {
        choice: pick
        for choice, pick in choices.items()
        if not controller.is_for_a_phone(choice)
        or choice.key in picked
        or asked_of(choice) in answered_for
    }
