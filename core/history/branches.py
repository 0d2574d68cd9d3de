"""The branches of a fight's history, each with where it forked and how it ended."""

from collections.abc import Iterator

from escarmouche.core.fight.display import outcome_of
from escarmouche.core.fight.state import AnyFight
from escarmouche.core.history.tree import History, Step
from escarmouche.core.records import record
from escarmouche.core.table import fold
from escarmouche.core.words.messages import Message, say


@record
class Branch:
    """A line of play that was left. `fight` is the state at its tip."""

    tip: int
    fork: Message
    ending: Message
    fight: AnyFight


def other_tips(history: History) -> list[int]:
    """List the tips of the other branches: the one last left, then the newest first."""
    parents = {step.parent for step in history.tree.values()}
    tips = [
        number for number in history.tree if number not in parents and number != history.line[-1].id
    ]
    return sorted(tips, key=lambda number: (number != history.left, -number))


def branches(history: History) -> Iterator[Branch]:
    positions = {step.id: position for position, step in enumerate(history.line)}
    for tip in other_tips(history):
        own: list[Step] = [history.tree[tip]]
        while (parent := own[-1].parent or 0) not in positions:
            own.append(history.tree[parent])
        fight = history.state_at(positions[parent]).copy()
        fork = say(
            "branch.fork" if fight.turn.round else "branch.fork_early",
            round=fight.turn.round,
            step=own[-1].label,
        )
        for event in (event for step in reversed(own) for event in step.events):
            fold.apply(history.ruleset, fight, event)
        ending = say(
            "branch.ending", count=len(own), round=fight.turn.round, outcome=outcome_of(fight)
        )
        yield Branch(tip, fork, ending, fight)
