"""Catalogues, icons and sample fights."""

from pathlib import Path

FOLDER = Path(__file__).parent
