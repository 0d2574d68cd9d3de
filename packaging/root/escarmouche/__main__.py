"""Entry point of `python -m escarmouche`."""

import sys

from escarmouche.gui.launcher import main

if __name__ == "__main__":
    sys.exit(main())
