"""The sample fights: scripts in which a text that starts with `@` is a catalogue key."""

import json
import re
from pathlib import Path

from escarmouche import resources
from escarmouche.core import script
from escarmouche.core.catalogue import Catalogue
from escarmouche.core.ruleset import Ruleset
from escarmouche.core.session import Session
from escarmouche.core.validation import validated


def sample_script(ruleset: Ruleset, words: Catalogue) -> script.Script:
    def translated(found: re.Match[str]) -> str:
        return json.dumps(words(f"{ruleset.id}.sample.{found[1]}"))[:-1]

    text = (resources.FOLDER / "samples" / f"{ruleset.id}.json").read_text(encoding="utf-8")
    return validated(script.Script, json.loads(re.sub(r'"@(\w+)', translated, text)))


def open_sample(ruleset: Ruleset, words: Catalogue, path: Path | None = None) -> Session:
    """A new fight with the sample's cast, ready for its first round."""
    return script.begin(sample_script(ruleset, words), path)
