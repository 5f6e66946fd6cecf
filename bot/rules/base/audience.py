"""Who may know something."""

from enum import StrEnum


class Audience(StrEnum):
    """A part of those who may see an action or a character at all."""

    EVERYONE = "all"
    OWNER = "owner"  # The GMs, and the player of the character that it is about.
    GMS = "gms"
