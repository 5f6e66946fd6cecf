"""A block may say which game it is for, or show that it is for none of ours."""

import re

from bot.rules.base.text import slug
from bot.rules.sheets.reader.lines import is_a_sentence, lines_of
from bot.rules.sheets.reader.ratings import FULL

# Only another game's characters have these labels.
_OTHER_GAMES = {
    "Vampire": ("clan", "generation", "disciplines", "bloodpool", "hunger"),
    "Mage": ("arete", "spheres", "quintessence"),
    "Changeling": ("glamour", "banality", "kith"),
    "Dungeons & Dragons": ("constitution", "armorclass", "proficiencybonus"),
}


def names_a_game(text: str) -> bool:
    """A Gift has a `System:` line too, which says how it works."""
    return not is_a_sentence(text) and not re.search(r"(?i)\b(roll|spend|cost)s?\b|\+|\.$", text)


def other_game_in(text: str) -> str | None:
    """Name a game only if two of its labels appear, since one could be a custom trait."""
    label = rf"(?<![^\W\d_])([^\W\d_]++(?: [^\W\d_]++)?)\W{{0,3}}?[:\d{FULL}]"
    labels = {slug(each) for line in lines_of(text) for each in re.findall(label, line.text)}
    return next((g for g, own in _OTHER_GAMES.items() if len(labels.intersection(own)) > 1), None)
