from escarmouche.core.rulesets import IDS_WITH_TEMPLATES, RULESET_IDS, RULESETS, find_ruleset


def test_the_registry_says_of_each_game_what_the_game_says():
    assert tuple(game.id for game in RULESETS) == RULESET_IDS
    assert tuple(game.id for game in RULESETS if game.templates) == IDS_WITH_TEMPLATES


def test_a_module_of_the_package_is_not_a_game():
    assert find_ruleset("cops.bar") is None
