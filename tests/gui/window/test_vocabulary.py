"""The window uses the open game's own word for a round."""

import pytest
from PySide6.QtWidgets import QApplication

from support.scripted import fighter


@pytest.fixture
def ford(play, tmp_path):
    """A fight of Klaewyss in its first round."""
    return play(
        "klaewyss",
        fighter("Ysolde", "party", max_hp=20),
        fighter("Gnoll", max_hp=20),
        path=tmp_path / "ford.escarmouche",
    ).start(Ysolde=6, Gnoll=1)


def test_klaewyss_says_round_throughout_the_window(at, ford):
    gm = at(ford, "fr")
    assert gm.view.header.round.text() == "Round 1"
    assert "Round 1" in gm.log
    gm.press("Ctrl+Shift+C", "Return")
    assert gm.notice == "Le round 1 est dans le presse-papiers."
    assert "Round 1" in QApplication.clipboard().text()
    gm.press("F5")
    assert gm.window.view_actions.players.view.moment == "Round 1"


def test_the_word_follows_the_open_fight(at, ford, brawl):
    gm = at(ford, "fr")
    undo = gm.window.menus.actions["undo_round"]
    assert undo.text() == "Annuler le round"
    gm.drop(brawl.session.file.path)
    assert (gm.view.header.round.text(), undo.text()) == ("Tour 1", "Annuler le tour")


def test_the_word_survives_a_change_of_language(at, ford):
    gm = at(ford, "en")
    gm.window.menus.actions["language_fr"].trigger()
    assert gm.settle().window.menus.actions["undo_round"].text() == "Annuler le round"


def test_the_rules_of_another_game_keep_its_word(at, ford):
    gm = at(ford, "fr")
    gm.window.menus.actions["rules_skeranan"].trigger()
    assert "Une durée en tours" in gm.settle().dialog.browser.toPlainText()


def test_the_french_card_menu_says_etat_only_for_a_condition(at, ford):
    gm = at(ford, "fr").card_menu("Gnoll", "Situation", "Encerclé")
    assert "Encerclé" in gm.card("Gnoll")
    assert gm.window.menus.actions["condition"].text() == "Donner un état"


def test_another_game_takes_no_capital_in_the_help_menu(launch):
    actions = launch(language="fr").window.menus.actions
    labels = [actions[f"rules_{game}"].text() for game in ("skeranan", "custom")]
    assert labels == ["Règles de Skeranan", "Règles d’un autre jeu"]
