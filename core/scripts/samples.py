"""The sample fights: scripts in which a text that starts with `@` is a catalogue key."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from escarmouche import resources
from escarmouche.core.fight.state import AnyFight
from escarmouche.core.play.first_step import new_fight
from escarmouche.core.scripts import script
from escarmouche.core.storage.session import Session
from escarmouche.core.table.ruleset import Ruleset
from escarmouche.core.validation.models import validated
from escarmouche.core.words.catalogue import Catalogue


def translated(folder: str, ruleset: Ruleset, words: Catalogue) -> Any:
    def word(found: re.Match[str]) -> str:
        return json.dumps(words(f"{ruleset.id}.sample.{found[1]}"))[:-1]

    text = (resources.FOLDER / folder / f"{ruleset.id}.json").read_text(encoding="utf-8")
    return json.loads(re.sub(r'"@(\w+)', word, text))


def sample_script(
    ruleset: Ruleset, words: Catalogue, table_options: Mapping[str, Any] | None = None
) -> script.Script:
    sample = translated("samples", ruleset, words)
    options = {**ruleset.window_options, **sample.get("options", {}), **(table_options or {})}
    return validated(script.Script, {**sample, "options": options})


def open_sample(
    ruleset: Ruleset,
    words: Catalogue,
    path: Path | None = None,
    table_options: Mapping[str, Any] | None = None,
) -> Session:
    """A new fight with the sample's cast, ready for its first round."""
    return script.begin(sample_script(ruleset, words, table_options), path)


def sample_fight(ruleset: Ruleset, words: Catalogue) -> AnyFight:
    """Give the sample's cast as a fight that is kept nowhere."""
    sample = sample_script(ruleset, words)
    return new_fight(ruleset, "", sample.options, sample.combatants or ()).fight
