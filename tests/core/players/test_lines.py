"""What each game declares public, line by line."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from escarmouche.core.common_rules.public import SHARED_PUBLIC
from escarmouche.core.fight.events import Noted
from escarmouche.core.players.lines import LineReader
from escarmouche.core.players.model import Identity
from escarmouche.core.players.public_view import PublicView
from escarmouche.core.reports.report import Edition, report
from escarmouche.core.rulesets import RULESETS, ruleset_named
from escarmouche.core.storage.session import Session
from escarmouche.core.words.messages import Message, Who, mentions, say
from support.scripted import EN, FIRST_GAMES, FR, plain

every_game = pytest.mark.parametrize("game", RULESETS, ids=lambda game: game.id)
PEOPLE = ("actor", "target", "who", "names", "other")
#: For each key: what is read when everyone named is a foe, and whose losses or gains are told.
#: When everyone named is a player's character, the GM's own sentence is read.
AS_FOR_THE_GM, NOTHING = "=", None
LINES = {
    "log.round log.ended log.resumed log.out log.back_in log.left log.surprised": ("=", ""),
    "log.initiative": (NOTHING, ""),
    "log.miss": (AS_FOR_THE_GM, "target"),
    "log.healed cops.log.bleeds": (AS_FOR_THE_GM, "who"),
    "log.spell": ("Actor casts a spell.", ""),
    "log.spell_on": ("Actor casts a spell on Target.", "target"),
    "hp.hit skeranan.log.hit": ("Actor hits Target.", "target"),
    "hp.harmed": ("Who is harmed.", "who"),
    "skeranan.log.harm": ("Who is harmed.", ""),
    "skeranan.log.stand_up skeranan.log.take_cover skeranan.log.help": (AS_FOR_THE_GM, ""),
    "skeranan.log.declare skeranan.log.undeclare skeranan.log.unplayed": (NOTHING, ""),
    "skeranan.log.defend skeranan.log.defend_again": ("Actor defends.", ""),
    "skeranan.log.catch_breath klaewyss.log.drink": (AS_FOR_THE_GM, "actor"),
    "skeranan.log.skill cops.log.check": ("Actor acts.", ""),
    "skeranan.log.reaction klaewyss.log.volley klaewyss.log.delay": (NOTHING, ""),
    "klaewyss.log.parried klaewyss.log.dodged klaewyss.log.caught": (AS_FOR_THE_GM, ""),
    "klaewyss.log.shoved klaewyss.log.stuck klaewyss.log.away": (AS_FOR_THE_GM, ""),
    "klaewyss.log.escaped klaewyss.log.withdraw klaewyss.log.move": (AS_FOR_THE_GM, ""),
    "klaewyss.log.poison klaewyss.log.take": (AS_FOR_THE_GM, ""),
    "klaewyss.log.hold klaewyss.log.hold_fire": (NOTHING, ""),
    "klaewyss.log.swap cops.log.ready": ("Actor changes weapon.", ""),
    "cops.log.contest_both cops.log.contest_defender cops.log.shoots": (AS_FOR_THE_GM, ""),
    "cops.log.contest_assailant cops.log.contest_nobody cops.log.stabilise": (AS_FOR_THE_GM, ""),
    "cops.log.shock_out cops.log.dead cops.log.engage cops.log.disengage": (AS_FOR_THE_GM, ""),
    "cops.log.shock_holds cops.log.shock_stunned cops.log.declare": (NOTHING, ""),
    "cops.log.hit": ("Actor hits Target (7).", "target"),
    "cops.log.reload": ("Actor reloads.", ""),
}


def placeholders(key):
    return set(re.findall(r"\{(\w+)", EN.templates.get(key) or EN.templates[f"{key}.other"]))


def message(key):
    return Message(key, {name: Who(name) if name in PEOPLE else 7 for name in placeholders(key)})


def read(key, players, *details):
    game = key.partition(".")[0]
    rules = ruleset_named("cops" if game in ("log", "hp") else game).public
    everyone = {name: Identity(name, name.title(), "foes", name in players) for name in PEOPLE}
    return LineReader(rules, everyone).read(Noted(message(key), details))


@pytest.mark.parametrize(
    ("key", "of_foes", "affected"), [(k, *row) for keys, row in LINES.items() for k in keys.split()]
)
def test_a_line_tells_a_players_figures_and_never_a_foes(key, of_foes, affected):
    whole, line = EN.render(message(key), str.title), read(key, ())
    assert EN.render(read(key, PEOPLE).message) == whole
    assert (line and EN.render(line.message)) == (whole if of_foes == AS_FOR_THE_GM else of_foes)
    lines = {who: read(key, [who], message("hp.change")) for who in PEOPLE}
    assert "".join(who for who, line in lines.items() if line and line.effects) == affected


@pytest.mark.parametrize("key", ["hp.hit", "skeranan.log.hit", "cops.log.hit"])
def test_the_harm_of_a_blow_belongs_to_its_target(key):
    assert (read(key, ["target"]).message.key, read(key, ["actor"]).message.key != key) == (
        key,
        True,
    )


def test_a_described_action_loses_its_text_even_for_a_player():
    assert EN.render(read("klaewyss.log.other", PEOPLE).message) == "Actor acts."


def test_what_is_not_listed_is_not_copied():
    assert [read(key, PEOPLE) for key in ("log.note", "log.edited", "cops.log.boost")] == [None] * 3
    wound, breath = message("skeranan.wound.taken"), message("skeranan.detail.breath")
    more = say("hp.change", change=1, left=2, secret=3), message("skeranan.detail.severity"), "text"
    effects = read("skeranan.log.hit", PEOPLE, wound, breath, *more).effects
    assert effects == (wound, breath, say("hp.change", change=1, left=2))


@every_game
def test_each_declared_line_has_the_arguments_that_its_sentences_need(game):
    for key, line in {**SHARED_PUBLIC.lines, **game.public.lines}.items():
        if line.instead:
            assert placeholders(line.instead) <= set(line.shown), key
        if line.owner or not line.instead:
            assert placeholders(key) == {*line.shown, *line.own}, key
        assert {line.owner, line.affected} - {""} <= set(line.shown), key
    for key, names in {**SHARED_PUBLIC.effects, **game.public.effects}.items():
        assert placeholders(key) == set(names)


@pytest.mark.parametrize("game", FIRST_GAMES, ids=lambda game: game.id)
def test_a_fight_of_the_first_format_has_a_players_log(game, tmp_path):
    saved = Path(__file__).parents[2] / "saved" / f"{game.id}-1.escarmouche"
    with closing(Session.open(Path(shutil.copy(saved, tmp_path)))) as session:
        lines = list(PublicView().log(session.history))
        assert all(b.text for b in report([session.history], FR, Edition(players=True)))
    assert "Round 1" in [plain(EN.render(line.message)) for line in lines]
    assert any(line.strikes for line in lines)
    assert [who for line in lines for who in mentions(line.message)] == []


def test_a_stored_line_that_lacks_an_argument_is_still_read():
    line = LineReader(SHARED_PUBLIC, {}).read(Noted(say("log.round")))
    assert line.message == say("log.round")
