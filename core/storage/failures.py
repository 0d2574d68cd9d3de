"""The ways in which saving or reading a fight's file can fail."""

from escarmouche.core.words.messages import Refusal


class SaveFailed(Refusal):
    """A step that could not be written. The fight stays as it was last saved."""


class ChangedElsewhere(SaveFailed):
    """Another window or program has moved this fight on since it was read."""


class Missing(SaveFailed):
    """The fight's file is no longer there, so the history in memory may be the only copy."""


class Replaced(SaveFailed):
    """The file now at the fight's path lacks some of its steps, and must not be written to."""


class Full(SaveFailed):
    """The fight has as many steps as one may have, so a copy would not help."""


class Damaged(Refusal):
    """One of our files that cannot be read whole. Some of its steps may still be rescued."""
