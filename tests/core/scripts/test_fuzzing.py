"""Any damage code or script gives a result, or a refusal that can be read."""

import json
from contextlib import closing
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from escarmouche.core.common_rules.actions import SHARED_ACTIONS
from escarmouche.core.rulesets import RULESETS
from escarmouche.core.rulesets.skeranan.damage import parse_code
from escarmouche.core.scripts import script
from escarmouche.core.validation import strict_json
from escarmouche.core.words.messages import Refusal
from support.house_rules import SAMPLES
from support.scripted import EN, FR


@given(st.text("dD+-−019 x", max_size=8))
def test_a_damage_code_reads_back_or_is_refused(text):
    try:
        code = parse_code(text)
    except Refusal as refusal:
        assert "caractère" in FR.render(refusal.message)
    else:
        assert parse_code(str(code)) == code


@given(
    st.lists(
        st.sampled_from([*'[]{}",: 1e-\\', "NaN", '"do"', "\ud800", "9" * 5000]), max_size=10
    ).map("".join)
)
def test_any_text_is_json_or_is_refused(text):
    try:
        assert json.dumps(strict_json.decode(text)) == json.dumps(json.loads(text))
    except Refusal as refusal:
        assert FR.render(refusal.message)


@pytest.mark.parametrize("game", RULESETS, ids=lambda game: game.id)
@settings(max_examples=12)
@given(seed=st.integers(0, 10_000))
def test_any_step_is_played_or_refused(game, seed):
    random, actions = Random(seed), {**SHARED_ACTIONS, **game.actions}
    with closing(SAMPLES[random.choice(list(SAMPLES))](game, EN)) as session:
        names = [who.name for who in session.fight.combatants.values()][:5]
        fields = [
            *game.status.model_fields,
            *game.sheet.model_fields,
            *game.options.model_fields,
            "defence",
            "parry",
            "luck",
            *(slot.name for slot in game.slots),
        ]

        def value(depth=0):
            atoms = [
                None,
                True,
                -1,
                0,
                1,
                2,
                10**30,
                1.5,
                float("nan"),
                float("inf"),
                "",
                "d6/0",
                "attack",
                "Blast",
                "Mana",
                "1/@luck",
                "(@luck)d6",
                "\ud800",
                *names,
            ]
            if depth > 1 or (luck := random.random()) < 0.6:
                return random.choice(atoms)
            size = range(random.randrange(3))
            return (
                [value(depth + 1) for _ in size]
                if luck < 0.8
                else {random.choice([*names, *fields]): value(depth + 1) for _ in size}
            )

        script.play_step(session, {"do": "start"}, random)
        for _ in range(300):
            do = random.choice(list(actions))
            step = {
                name: value() for name in actions[do].form.model_fields if random.random() < 0.5
            }
            if "actor" in actions[do].form.model_fields:
                step["actor"] = random.choice(names)
            try:
                script.play_step(session, {**step, "do": do, "force": True}, random)
                json.dumps(script.state_line(session))
            except Refusal as refusal:
                assert FR.render(refusal.message)
