"""Dice notation can use a sheet's names for its numbers, as in `1d20 <= intelligence`."""

import re
from contextlib import suppress
from functools import partial
from typing import ClassVar, Self

from bot.rules.base.action import Action
from bot.rules.base.errors import Refusal
from bot.rules.base.text import NAME_LIMIT, slug
from bot.rules.common.named_pools import unclear_name
from bot.rules.common.usual_tests import SheetWithTests
from bot.rules.dice import notation
from bot.rules.dice.expression import Rating
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import TraitSheet

_UP_TO_A_SIGN = re.compile(rf"(?:(?! -)[^+*/×<>=,;#]){{1,{NAME_LIMIT}}}")
_WORD_END = re.compile(r"\w(?!\w)|\)")


class RollOnSheet(Action):
    """Unlike plain dice, this roll reads its character, so a rewrite of the sheet reaches it."""

    do: ClassVar = "roll on sheet"
    command: ClassVar = "roll"
    dice: str
    comment: str = ""

    @property
    def own_words(self) -> str:
        return self.comment

    def with_own_words(self, words: str) -> Self:
        return self.replace(comment=words)


def _rating_at(sheet: TraitSheet | SheetWithTests, text: str, at: int) -> tuple[Rating, int] | None:
    """Take the longest name that begins here, since a comment may follow it."""
    run = found[0] if (found := _UP_TO_A_SIGN.match(text, at)) else ""
    begun = (run[: end.end()] for end in _WORD_END.finditer(run))
    names = [name for name in begun if name.count("(") == name.count(")")][::-1]
    meant = {name: keys[0] for name in names if len(keys := sheet.traits_called(name)) == 1}
    whole = (name for name, key in meant.items() if slug(name) == slug(key))
    # In "animal lore", the second word is no comment on Animal Ken.
    short = (name for name, key in meant.items() if name == names[0] or " " not in sheet.label(key))
    if name := next(whole, "") or next(short, ""):
        return Rating(sheet.label(meant[name]), sheet.rating(meant[name])), at + len(name)
    if not (at and names):
        return None  # Text that begins with any other word is simply not a roll.
    near = (name for name in names if sheet.traits_called(name) or sheet.traits_like(name))
    name = next(near, names[-1])
    raise unclear_name(name, sheet, text[:at], text[at + len(name) :])


def rolls_in(text: str, sheet: Sheet) -> notation.Rolls:
    rated = sheet if isinstance(sheet, TraitSheet | SheetWithTests) else None
    return notation.parse(text, partial(_rating_at, rated) if rated else None)


def roll_on_sheet(text: str, sheet: Sheet) -> RollOnSheet:
    rolls = rolls_in(text, sheet)
    return RollOnSheet(dice=rolls.dice, comment=rolls.comment)


def needs_the_sheet(text: str, sheet: Sheet) -> bool:
    """Whatever is a roll without the sheet's names stays that roll, whatever the sheet holds."""
    with suppress(Refusal):
        notation.parse(text)
        return False
    return isinstance(sheet, FullSheet)


def check_is_a_test(text: str, sheet: SheetWithTests) -> None:
    """A power's roll must be able to succeed or fail."""
    if sheet.read_test(text):
        return
    first, *more = rolls_in(text, sheet).expressions
    if more or not (first.target or first.counts_successes):
        raise Refusal("pool: give a name on the sheet, or one roll with a target: 1d20 <= 12.")
