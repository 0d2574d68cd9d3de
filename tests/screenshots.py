"""Makes the pictures in `docs/images` from the real window.

.venv/bin/python tests/screenshots.py
"""

import os
import tempfile
from pathlib import Path

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def ambush(gm):
    """Round 2 of the Skeranan sample, with a player about to roll."""
    gm.click(gm.view.samples[0]).press("Space").enter("3").enter("4").enter("5").enter("2")
    names = list(gm.state["combatants"])
    party, foes = names[:4], names[4:]
    while True:
        active = gm.press("Space").state["active"]
        for action in range(2) if active else ():
            standing = [
                n
                for n in (foes if active in party else party)
                if not gm.state["combatants"][n]["out"]
            ]
            rank = names.index(active)
            gm.target(standing[0 if active == party[0] else (rank * 2 + action) % len(standing)])
            if (gm.state["round"], active, action) == (2, party[0], 1):
                return gm.type("2 4")
            gm.press("Return")


def main():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from escarmouche.gui.application import application
    from support.gm import GM

    application()
    IMAGES.mkdir(exist_ok=True)
    for language in ("en", "fr"):
        with tempfile.TemporaryDirectory() as home:
            os.environ["ESCARMOUCHE_HOME"] = home
            gm = GM(language=language)
            ambush(gm).window.grab().save(str(IMAGES / f"window-{language}.png"))
            gm.quit()


if __name__ == "__main__":
    main()
