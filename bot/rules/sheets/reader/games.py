"""A block may say which game it is for, or show that it is for none of ours."""

import re

from bot.rules.base.text import slug
from bot.rules.sheets.belongings import POWER_LISTINGS
from bot.rules.sheets.reader.lines import LABELLED, is_a_sentence, lines_of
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


def system_named_in(text: str) -> str:
    powers = set(map(slug, POWER_LISTINGS))
    among_powers = False
    for line in lines_of(text):
        labelled = LABELLED.fullmatch(line.text)
        label = slug(labelled[1] if labelled else line.text)
        among_powers = among_powers or label in powers
        if labelled and label == "system" and not among_powers and names_a_game(labelled[2]):
            return labelled[2].partition("\t")[0]
    return ""


def other_game_in(text: str) -> str | None:
    """Name a game only if two of its labels appear, since one could be a custom trait."""
    label = rf"(?<![^\W\d_])([^\W\d_]++(?: [^\W\d_]++)?)\W{{0,3}}?[:\d{FULL}]"
    labels = {slug(each) for line in lines_of(text) for each in re.findall(label, line.text)}
    return next((g for g, own in _OTHER_GAMES.items() if len(labels.intersection(own)) > 1), None)
