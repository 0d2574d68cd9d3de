"""The entry point of the frozen program."""

import multiprocessing
import sys

if __name__ == "__main__":
    # A simulation's workers are this same program, started again.
    multiprocessing.freeze_support()
    from escarmouche.gui.launcher import main

    sys.exit(main())
