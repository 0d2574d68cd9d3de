"""Scripts print what they printed in 0.1.0. `released/` was recorded with that version."""

import json
from pathlib import Path

import pytest

from escarmouche.gui.launcher import main
from support.recording import record, simulated

RECORDS = sorted((Path(__file__).parents[2] / "released").glob("*.json"))


#: The keys of the JSON lines that 0.1.0 did not have.
ADDED = ("fate", "held", "counters")


def released_keys(data):
    return {key: value for key, value in data.items() if key not in ADDED}


@pytest.fixture
def run(capsys):
    def command(*arguments):
        status, output = main([str(each) for each in arguments]), capsys.readouterr().out
        if "--json" in arguments:
            lines = (json.loads(line, object_hook=released_keys) for line in output.splitlines())
            output = "\n".join(map(json.dumps, lines))
        return status, output

    return command


def rounded(data):
    """Sums of chances may differ in their last digits."""
    return json.loads(json.dumps(data), parse_float=lambda text: round(float(text), 7))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_script_prints_what_it_printed(path, run, tmp_path):
    kept = json.loads(path.read_text(encoding="utf-8"))
    script, figures = kept.pop("script"), kept.pop("simulation", None)
    assert rounded(record(run, script, tmp_path)) == rounded(kept)
    if figures:
        assert rounded(simulated(run, script, tmp_path)) == rounded(figures)
