"""The commands that print: `play` and `roll`."""

import json
import re
from contextlib import closing
from pathlib import Path
from random import Random

from escarmouche.core.dice.notation import parse
from escarmouche.core.fight.questions import Key, Roll
from escarmouche.core.fight.typed_dice import read_typed
from escarmouche.core.forecasts.odds import Odds
from escarmouche.core.history.tree import MOVES
from escarmouche.core.reports.export import as_text
from escarmouche.core.reports.report import Reporter
from escarmouche.core.scripts import script
from escarmouche.core.storage.session import Session
from escarmouche.core.validation.disk import exists
from escarmouche.core.validation.models import new_input
from escarmouche.core.words.catalogue import Catalogue
from escarmouche.core.words.messages import Refusal, Sum, say


def play(
    path: Path, file: Path | None, after: Path | None, words: Catalogue, *, as_json: bool
) -> None:
    fight_script = script.read_script(path)
    with (
        closing(_fight_for(fight_script, path, file, after, words)) as session,
        new_input(session.holds_text),
    ):
        words = words.for_game(session.ruleset.id)
        try:
            for name, steps in script.play(session, fight_script):
                if isinstance(steps, Odds):
                    _print_odds(steps, session, words, as_json=as_json)
                elif as_json:
                    print_json(script.state_line(session))
                elif name in MOVES:
                    print(words(f"script.{name}"), flush=True)
                else:
                    reporter = Reporter(session.ruleset, session.fight, words)
                    notes = (reporter.note(note) for step in steps for note in step.notes)
                    print(as_text(notes), end="", flush=True)
        except Refusal as refusal:
            # Worded here, where the combatants' names are still known.
            reason = words.render(refusal.at(str(path)).message, session.fight.name_of)
            raise Refusal(say("log.note", text=reason)) from None


def _fight_for(
    fight_script: script.Script, path: Path, file: Path | None, after: Path | None, words: Catalogue
) -> Session:
    try:
        if after is not None:
            with closing(Session.open(after)) as before, new_input(before.holds_text):
                return script.begin_after(fight_script, before, file)
        if file is None or not exists(file):
            with new_input():
                return script.begin(fight_script, file, words)
        script.require_steps_only(fight_script)
    except Refusal as refusal:
        raise refusal.at(str(path)) if refusal.field else refusal from None
    return Session.open(file)


def roll(text: str, faces: str | None, words: Catalogue, *, as_json: bool) -> None:
    request = Roll(Key("", "roll"), parse(text), "faces", "")
    if faces is None:
        answer = request.default(Random())
    else:
        try:
            answer = read_typed(faces, request)
        except Refusal as refusal:
            raise refusal.at("--faces") from None
    outcome = request.accept(answer)
    if as_json:
        print_json({"total": outcome.total, "faces": outcome.faces, "dice": request.dice.text})
    else:
        print(words("log.free_roll", dice=re.sub(r"\s+", " ", text), total=outcome.total))
        if len(outcome.faces) > 1 or sum(outcome.faces) not in (0, outcome.total):
            print(f"    {words.render(Sum(outcome.terms))}")


def _print_odds(odds: Odds, session: Session, words: Catalogue, *, as_json: bool) -> None:
    risks = {session.fight.name_of(who): risk for who, risk in odds.risks.items()}
    if as_json:
        figures = {
            name: {"hit": r.hit, "mean_harm": r.mean_harm, "out": r.out}
            for name, r in risks.items()
        }
        success = {} if odds.success is None else {"success": odds.success}
        print_json({**script.state_line(session), "odds": figures, **success, "exact": odds.exact})
        return
    lines = [
        words("change.value", field=name, value=risk.text(words)) for name, risk in risks.items()
    ]
    for line in lines or [words("odds.success", chance=words.percent(odds.success or 0))]:
        print(line if odds.exact else words("odds.about", odds=line), flush=True)


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False), flush=True)
