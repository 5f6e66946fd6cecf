"""In both tabletop editions, a new Garou picks one Gift from each of three lists."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bot.rules.base.text import series
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.creation import Finding, Verdict, named
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.library import learners, levels_by_learner
from bot.rules.sheets.powers import Entry


class GiftList(NamedTuple):
    title: str  # This finishes "one … Gift".
    learner: str  # This is its word in the library. It is empty if the library has no such list.


class Picks(NamedTuple):
    unused: list[GiftList]
    extra: list[str]  # These Gifts are low enough, but no list is left for them.
    too_high: list[str]
    unlisted: list[str]  # The library does not say who learns these, so they fit any list.

    def findings(self) -> Iterator[Finding]:
        if self.unused:
            wanted = series((f"one {each.title} Gift" for each in self.unused), "and")
            yield Verdict.UNSPENT(f"Choose {wanted}.")
        if self.unlisted:
            trusted = "The library does not say who learns"
            yield Verdict.FOR_THE_GM(f"{trusted} {named(self.unlisted)}, so any list was allowed.")


def _is_on(gifts: GiftList, entry: Entry, highest: int) -> bool:
    """An entry can give each learner a level of its own, as in "Ahroun 2; Red Talons 3"."""
    levels = levels_by_learner(entry.learned_by)
    taught = learners(gifts.learner) & levels.keys()
    return any((levels[each] or entry.level) <= highest for each in taught)


def advice_on(sheet: FullSheet, lists: Sequence[GiftList], highest: int) -> Iterator[str]:
    gifts = [each for each in sheet.built_in_library().values() if each.kind is PowerKind.GIFT]
    for each in lists:
        if names := [gift.name for gift in gifts if _is_on(each, gift, highest)]:
            yield f"The {each.title} Gift is {series(names)}."
    if not all(each.learner for each in lists):
        yield "Save the sheet with one of the game's tribes, and its Gifts are listed here too."


def picks(sheet: FullSheet, lists: Sequence[GiftList], highest: int) -> Picks:
    """Share the Gifts among the lists so that as many as possible are free."""
    low, too_high, unlisted = [], [], []
    fitting: dict[GiftList, list[str]] = {each: [] for each in lists}
    for gift in (each for each in sheet.known_powers if each.kind is PowerKind.GIFT):
        entry = sheet.entry_for(gift.name, gift.kind)
        if ((entry and entry.level) or gift.level) > highest:
            too_high.append(gift.name)
            continue
        low.append(gift.name)
        listed = entry if entry and entry.learned_by else None
        if not listed:
            unlisted.append(gift.name)
        for each in lists:
            if not (listed and each.learner) or _is_on(each, listed, highest):
                fitting[each].append(gift.name)
    # The other lists can take only so many of a list's Gifts, so its first few are enough to try.
    ways = product(*([*fitting[each][: len(lists)], ""] for each in lists))
    best = min((way for way in ways if _has_no_repeat(way)), key=lambda way: way.count(""))
    unused = [each for each, gift in zip(lists, best, strict=True) if not gift]
    return Picks(unused, [gift for gift in low if gift not in best], too_high, unlisted)


def _has_no_repeat(way: Sequence[str]) -> bool:
    return all(way.count(gift) == 1 for gift in way if gift)
