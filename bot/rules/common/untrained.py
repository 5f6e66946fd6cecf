"""Someone who is called to roll a skill that only others have learnt rolls it as 0."""

import re
from collections.abc import Collection, Iterable, Iterator

from bot.rules.base.text import fold
from bot.rules.common.named_pools import split_difficulty
from bot.rules.sheets.character import Character
from bot.rules.sheets.full_sheet import FullSheet


def skills_named(roll: str, party: Iterable[Character]) -> list[str]:
    """List the traits of anyone's own that a roll names, whole or by their first letters."""
    sheets = (each.sheet for each in party if isinstance(each.sheet, FullSheet))
    text = fold(split_difficulty(roll)[0])
    return [*{fold(name): name for sheet in sheets for name in _named(text, sheet)}.values()]


def _named(text: str, sheet: FullSheet) -> Iterator[str]:
    meant = [sheet.traits_called(term.strip()) for term in re.split("[-+*/<>=,]", text)]
    for name in sheet.own_traits:
        if [name] in meant or re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", text):
            yield name


def lacking(character: Character, skills: Iterable[str]) -> list[str]:
    sheet = character.sheet
    return [s for s in skills if isinstance(sheet, FullSheet) and not sheet.traits_called(s)]


def with_untrained(character: Character, skills: Collection[str]) -> Character:
    """The sheet has the skills only for the roll: `without_untrained` takes them off again."""
    if not (skills and isinstance(sheet := character.sheet, FullSheet)):
        return character
    traits = sheet.own_traits | dict.fromkeys(skills, 0)
    return character.replace(sheet=sheet.model_copy(update={"own_traits": traits}))


def without_untrained(character: Character, skills: Collection[str]) -> Character:
    if not (skills and isinstance(sheet := character.sheet, FullSheet)):
        return character
    traits = {name: rating for name, rating in sheet.own_traits.items() if name not in skills}
    return character.replace(sheet=sheet.replace(own_traits=traits))
