"""Takes PySide's hook out of Python's imports."""

import builtins


def remove_import_hook() -> None:
    """Load PySide, and give `import` back to Python.

    PySide reads the source of every module that is imported after it, to see whether it uses
    `from __feature__ import`. None of ours does, and the reading is a large part of the launch.
    """
    import PySide6.QtCore  # noqa: F401

    if original := getattr(builtins, "__orig_import__", None):
        builtins.__import__ = original
