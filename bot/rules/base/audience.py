"""An audience says who may know something."""

from enum import StrEnum


class Audience(StrEnum):
    """An audience narrows down who is told, among those who can see the action at all.

    Each is narrower than the one before.
    """

    EVERYONE = "all"
    OWNER = "owner"  # The GMs, and the player of the character that it is about.
    GMS = "gms"
