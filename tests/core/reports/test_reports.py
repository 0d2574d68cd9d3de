import re

import pytest
from pypdf import PdfReader, mult

from escarmouche.core.reports.export import as_markdown, as_text
from escarmouche.core.reports.report import Edition, report
from escarmouche.gui.export.exporting import export_fight
from support.scripted import EN, fighter, initiatives, plain


@pytest.fixture
def fight(play):
    """Hero: a parried attack, then 9 − 3 in round 2. The orc: 6, with nothing absorbed."""
    sheet = {"max_hp": 20, "strength": 5, "weapons": ["axe 1D6"]}
    fight = play(
        "klaewyss",
        fighter("Hero", "party", **sheet),
        fighter("<b>Orc</b>|*", armour=3, **sheet),
        title="Duel",
    )
    orc, again = "<b>Orc</b>|*", initiatives(**{"Hero": 6, "<b>Orc</b>|*": 1})
    fight("start", answers=again)(
        "attack", "Hero", targets={orc: 1}, answers={"Hero": {"hit": [1]}, orc: {"parry": [6]}}
    )
    fight("next")(
        "attack",
        orc,
        targets={"Hero": 1},
        answers={orc: {"hit": [6]}, "Hero": {"parry": [1], "damage": [1]}},
    )
    fight("next", answers=again)(
        "attack",
        "Hero",
        targets={orc: 1},
        answers={"Hero": {"hit": [6]}, orc: {"parry": [1], "damage": [4]}},
    )
    return fight("note", text="undone")("undo")("end")


def pages(fight, path, *choices):
    export_fight([fight.session.history], EN, path, *choices)
    return PdfReader(path).pages


def test_the_pdf_holds_the_figures_of_the_fight(qapp, fight, tmp_path):
    text = " ".join(
        " ".join(page.extract_text() for page in pages(fight, tmp_path / "r.pdf")).split()
    )
    assert re.search(
        r"Duel Klaewyss · \d+ \w+ 20\d\d · over after 2 rounds "
        r"The fight ends after 2 rounds. Still standing: Party 1 of 1, Foes 1 of 1",
        text,
    )
    assert ("Hero 2 1 6 6 0 0 6 " in text, "<b>Orc</b>|* 1 1 6 6 3 0 6 " in text) == (True, True)
    assert "Bare hands do 1D3" in text
    assert "undone" not in text


def test_text_and_markdown_hold_the_same_table_and_the_charts_figures(fight):
    blocks = list(report([fight.session.history], EN))
    assert "       Start    1   2\nParty    100   70  70\nFoes     100  100  70\n" in as_text(
        blocks
    )
    assert "| Foes | 100 | 100 | 70 |" in as_markdown(blocks)
    assert r"| \<b\>Orc\</b\>\|\* | 1 | 1 | 6 | 6 | 3 |" in as_markdown(blocks)


def test_a_range_of_rounds_has_its_own_table_and_its_own_final_state(fight):
    text = as_text(report([fight.session.history], EN, Edition(rounds=(1, 1))))
    assert ("Round 2" in text, "HP 20 / 20" in text) == (False, True)
    assert re.search(r"Hero +1 +0 +0 +6 +0", text)


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_paper_and_no_heading_stranded_at_the_foot_of_a_page(qapp, fight, tmp_path, paper, size):
    fight("resume")
    for number in range(350):
        fight("next_round")
        for _ in range(number % 3):
            fight("note", text="x")
    written = pages(fight, tmp_path / "r.pdf", Edition(), paper)
    assert (round(written[0].mediabox.width), round(written[0].mediabox.height)) == size
    last_lines = [page.extract_text().splitlines()[-2] for page in written]
    assert (
        len(written) > 8,
        [line for line in last_lines if re.fullmatch(r"Round \d+|Log|Party|Foes", line)],
    ) == (True, [])


def test_a_ranges_final_state_includes_what_closed_its_last_round(play):
    fight = play("cops", fighter("A", "party", max_hp=9), fighter("B", max_hp=9))("start")
    fight("harm", targets=["B"], amount=9)("next_round")("next_round")("next_round")
    text = plain(as_text(report([fight.session.history], EN, Edition(rounds=(2, 2)))))
    logged = re.findall(r"\(now (−[0-9]+)", text)[-1]
    assert f"HP {logged} / 9" in text.partition("Final state")[2]


def test_a_crowds_names_stay_on_the_pages(qapp, play, tmp_path):
    crowd = (fighter(f"Skeleton of the old crypt {n}", max_hp=5) for n in range(1, 301))
    heights = []
    for page in pages(play("klaewyss", *crowd), tmp_path / "r.pdf"):
        page.extract_text(visitor_text=lambda text, cm, tm, *_: heights.append(mult(tm, cm)[5]))
    assert min(heights) >= 0


@pytest.mark.parametrize(
    ("step", "line"),
    [({"do": "note", "text": "12."}, "- 12\\."), ({"do": "roll", "dice": "2 # a\n\n    b"}, "a b")],
)
def test_a_note_or_a_comment_is_never_markdowns_own_markup(play, step, line):
    fight = play("klaewyss")(step.pop("do"), **step)
    assert line in as_markdown(report([fight.session.history], EN))
