"""A character answers to less than their full name."""

import re
from typing import NamedTuple

from bot.rules.base.text import fold
from bot.rules.sheets.character import Character
from bot.rules.sheets.full_sheet import FullSheet

_QUOTED = re.compile(r"""(?<!\S)(["'])(.+?)\1(?!\w)""")
_ARTICLES = ("the", "a", "an")


class ShortNames(NamedTuple):
    """Each name is folded, and is empty if the character has none of its kind."""

    chosen: str
    first: str
    deed: str

    @classmethod
    def of(cls, name: str, short_name: str) -> "ShortNames":
        full = fold(name)
        deed = _QUOTED.search(full)
        first = next((word for word in full.split() if word not in _ARTICLES), "").strip("\"',")
        return cls(fold(short_name), "" if short_name else first, deed[2].strip() if deed else "")

    def is_surely(self, key: str) -> bool:
        """A first word may be a title, as in Guard Captain, unless a deed name comes with it."""
        return key == self.chosen or bool(self.deed)


def short_name_of(character: Character) -> str:
    return character.sheet.short_name if isinstance(character.sheet, FullSheet) else ""


def short_names_of(character: Character) -> ShortNames:
    return ShortNames.of(character.name, short_name_of(character))
