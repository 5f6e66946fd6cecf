"""A rule reaches the library here: for names to offer, and for a changed sheet's entries."""

from functools import lru_cache
from heapq import nsmallest

from bot.rules.base.fields import Values
from bot.rules.base.text import slug
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.library import learners
from bot.rules.sheets.powers import Entry
from bot.rules.sheets.sheet import Sheet

_MOST_OFFERED = 25
_slug = lru_cache(maxsize=4_096)(slug)  # Every keystroke goes through every entry's name.


def with_library(ctx: RuleContext[Sheet], sheet: Sheet) -> Sheet:
    """A sheet that is edited may now stand for other entries of the server's."""
    if not isinstance(sheet, FullSheet):
        return sheet
    return sheet.following(ctx.library.powers.of_game(sheet.system))


def suggest_names(ctx: RuleContext[FullSheet], typed: str) -> Values:
    """Offer first what this character could learn, and their own powers once they are typed."""
    sheet, wanted = ctx.sheet, slug(typed)
    entries = {**sheet.built_in_library(), **ctx.library.powers.of_game(sheet.system)}
    mine, kind = sheet.as_learner, sheet.own_kind_of_power

    def place(entry: Entry) -> tuple[bool, bool, bool, int, str]:
        foreign = mine.isdisjoint(learners(entry.learned_by))
        is_not_exact = _slug(entry.name) != wanted
        return is_not_exact, foreign, entry.kind is not kind, entry.level, entry.name

    fitting = (each for each in entries.values() if wanted in _slug(each.name))
    held = [each.name for each in sheet.powers if wanted in _slug(each.name)]
    listed = [each.name for each in nsmallest(_MOST_OFFERED, fitting, key=place)]
    return {name: name for name in (held + listed if wanted else listed + held)}
