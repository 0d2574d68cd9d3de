"""Weighs the lines of the log for a report: which stand out, and which are merged."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from escarmouche.core.common_rules.fates import GIVEN
from escarmouche.core.fight.events import Noted
from escarmouche.core.players.model import PublicLine
from escarmouche.core.reports.blocks import Block, Mark, Wording
from escarmouche.core.table.ruleset import Display
from escarmouche.core.words.messages import Message, Sum, Text, say

_INITIATIVE = "log.initiative"
_FALLS = frozenset(("log.out", *(f"log.fate.{fate}" for fate in GIVEN)))
#: Players are not told what a foe takes, so these lines are blows whatever his armour did.
_BLOWS_ON_FOES = frozenset(("public.hit", "public.hit_zone", "public.harmed"))


def mark_of(line: Noted | PublicLine, display: Display) -> Mark:
    key = line.message.key
    if line.style in ("round", "summary"):
        return ""
    if key in _FALLS or key in display.fall_lines:
        return "fall"
    if key == ("log.note" if isinstance(line, PublicLine) else "log.public_note"):
        return "note"
    if key in _BLOWS_ON_FOES or any(strike.taken for strike in line.strikes):
        return "blow"
    return "minor" if key == _INITIATIVE or key in display.declaration_lines else "routine"


def merged(lines: Iterable[tuple[Message, Block]], wording: Wording) -> Iterator[Block]:
    """Shorten a story: initiative rolls make one line, and so does a routine line that repeats."""
    for block, run in groupby(lines, lambda line: None if line[0].key == _INITIATIVE else line[1]):
        messages = [message for message, _ in run]
        if block is None:
            scores = tuple(map(_score, messages))
            yield wording.block("line", say("story.initiative", scores=scores), mark="minor")
        elif len(messages) > 1 and block.mark in ("routine", "minor"):
            text = wording.words("story.repeated", line=block.text, count=len(messages))
            yield replace(block, text=text)
        else:
            yield from [block] * len(messages)


def _score(initiative: Message) -> Text:
    total = initiative.args["total"]
    value = total.total if isinstance(total, Sum) else total
    return say("stat", label=initiative.args["who"], value=value)
