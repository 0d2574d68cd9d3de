import os
import shutil

import pytest

from escarmouche.core.fight.commands import Command
from support.scripted import fighter

SHEETS = {
    "skeranan": {"max_breath": 12, "career": 3, "weapons": ["rapier D+2 | Coupure", "knife d"]},
    "klaewyss": {"max_hp": 40, "dexterity": 9, "strength": 5, "attacks": 1, "weapons": ["axe 1D4"]},
    "cops": {
        "adrenaline": 2,
        "coordination": 3,
        "reflexes": 4,
        "weapons": [{"name": "gun", "kind": "firearm", "skill": 7, "range": 20}],
    },
}


@pytest.fixture(scope="module")
def browser(qapp):
    """The system's Chromium. Without one the tests are skipped, unless they are required."""
    program = shutil.which("chromium")
    if program is None:
        stop = pytest.fail if os.environ.get("ESCARMOUCHE_REQUIRE_BROWSER") else pytest.skip
        stop("These tests need `chromium` on the PATH.")
    from support.browser import Browser

    browser = Browser(program)
    yield browser
    browser.close()


@pytest.fixture
def table(browser, qtbot):
    """Every test ends by checking that no phone complained or reached another address."""
    from support.browser import Table

    table = Table(browser)
    yield table
    table.close()
    for phone in table.phones:
        assert phone.complaints == []
        assert [url for url in phone.requests if not url.startswith(phone.url)] == []


@pytest.fixture
def prepare(play, tmp_path):
    """Make a fight of Ana and Bob against a gnoll and a rat, in which a shade hides."""

    def make(game, **options):
        sheet = SHEETS[game]
        party = (fighter(name, "party", **sheet) for name in ("Ana", "Bob"))
        foes = (fighter(name, **sheet) for name in ("Gnoll", "Rat"))
        shade = {**fighter("Shade", **sheet), "hidden": True}
        return play(game, *party, *foes, shade, path=tmp_path / "fight.escarmouche", **options)

    return make


@pytest.fixture
def started(prepare):
    """The same fight in its first round. In Klaewyss, the gnoll acts first and then Ana."""

    def make(game, **options):
        fight = prepare(game, **options)
        if game == "cops":
            return fight("start")
        first, second = ("Gnoll", "Ana") if game == "klaewyss" else ("Ana", "Gnoll")
        return fight.start(**{first: 6, second: 5}, Bob=4, Rat=2, Shade=1)

    return make


@pytest.fixture
def gnoll_attacks(table):
    """In Klaewyss, have the gnoll attack these characters once each."""

    def attack(*names):
        gm = table.gm
        targets = {gm.id(name): 1 for name in names}
        table.controller.attempt(Command("attack", {"actor": gm.id("Gnoll"), "targets": targets}))
        gm.settle()

    return attack
