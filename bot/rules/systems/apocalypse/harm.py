"""Bashing, lethal and aggravated damage fill one health track."""

from bot.rules.base.model import Word
from bot.rules.sheets.resources import Track

# With the wound penalty of each. A longer or shorter track gains or loses levels at this end.
LEVELS = (
    ("Bruised", 0),
    ("Hurt", -1),
    ("Injured", -1),
    ("Wounded", -2),
    ("Mauled", -2),
    ("Crippled", -5),
    ("Incapacitated", -5),
)


class Harm(Word):
    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"

    def within(self, worst: "Harm") -> bool:
        return list(Harm).index(self) <= list(Harm).index(worst)


WOUNDS = Track(tuple(harm.value for harm in Harm))


def level_at(damage: int, track: int) -> tuple[str, int]:
    """Return the name and the wound penalty of the health level that this damage reaches."""
    if not damage:
        return "Unhurt", 0
    return LEVELS[max(0, len(LEVELS) - 1 - max(0, track - damage))]
