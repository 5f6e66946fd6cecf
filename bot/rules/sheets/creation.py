"""A system can count a new sheet against its rules for making a character. It only advises."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from bot.rules.base.text import count, first_few
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.comparing import gear_with_own_figures
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import FIGURES, Power
from bot.rules.sheets.sheet import Sheet

IN_ORDER = "All is in order: nothing is over or unspent."
_MOST_NAMED = 6


class Verdict(Enum):
    """Each value begins a line of the report, and they are listed in this order."""

    OVER = "Over"
    AGAINST_THE_RULES = "Against the rules"
    UNSPENT = "Unspent"
    FOR_THE_GM = "For the GM"  # The bot cannot count this, so it is no fault.
    TALLY = "Counted"  # This shows the working.

    def __call__(self, text: str) -> "Finding":
        return Finding(self, text)


class Finding(NamedTuple):
    verdict: Verdict
    text: str


class Step(NamedTuple):
    """A step is one part of the template: some advice, and the lines to fill in under it."""

    advice: Sequence[str]  # None may hold a colon, which marks a line of the sheet itself.
    lines: Collection[str]  # These are labels of the stat block, or headings for lists of powers.


@dataclass(frozen=True)
class Report:
    findings: Sequence[Finding]
    advanced: str  # This says what shows that the character has been played, if anything does.

    @property
    def has_faults(self) -> bool:
        harmless = (Verdict.FOR_THE_GM, Verdict.TALLY)
        return any(each.verdict not in harmless for each in self.findings)

    @property
    def being_made(self) -> bool:
        return self.has_faults and not self.advanced

    def lines(self) -> list[str]:
        """An advanced sheet is still counted, or 1 XP would hide anything from the GM."""
        lines = [] if self.has_faults else [IN_ORDER]
        for verdict in Verdict:
            if verdict is not Verdict.TALLY:
                lines += [f"{verdict.value}: {text}" for text in self.texts(verdict)]
        if self.advanced and self.has_faults:
            lines.append(f"This sheet has {self.advanced}. Any dots it earned are counted above.")
        return lines

    def texts(self, verdict: Verdict) -> list[str]:
        return [each.text for each in self.findings if each.verdict is verdict]


@dataclass(frozen=True)
class Creation:
    """Each function is given a sheet of the system's own."""

    covers: Callable[[Any], bool]  # The rules may make only one kind of character.
    made_for: str  # This names that kind, as in "a Garou".
    count: Callable[[Any], Iterable[Finding]]
    advanced: Callable[[Any], str]
    steps: Callable[[Any], Sequence[Step]]
    for_npcs: Collection[str] = ()  # The template leaves these fields out while they are blank.

    def report(self, sheet: Sheet) -> Report | None:
        return Report([*self.count(sheet)], self.advanced(sheet)) if self.covers(sheet) else None


def named(names: Iterable[str]) -> str:
    """List the first few, since a sheet can hold a hundred powers."""
    return first_few(names, _MOST_NAMED)


def dots(amount: int) -> str:
    return count(amount, "dot")


def points_in(sheet: FullSheet, *kinds: PowerKind) -> int:
    """A power's level is its price. One typed on the sheet outranks the library's."""
    return sum(_price(sheet, each) for each in sheet.known_powers if each.kind in kinds)


def _price(sheet: FullSheet, power: Power) -> int:
    entry = sheet.entry_for(power.name, power.kind)
    return power.level or (entry.level if entry else 0)


def uncounted(sheet: FullSheet, *priced: PowerKind) -> Iterator[Finding]:
    """Name the traits of their own, and any power of these kinds that has no price."""
    free = [p.name for p in sheet.known_powers if p.kind in priced and not _price(sheet, p)]
    if free:
        how = "A level gives one, as in “Merits: Lucky 3”."
        yield Verdict.FOR_THE_GM(f"No cost is known for {named(free)}, so none was counted. {how}")
    if own := [*sheet.own_traits, *sheet.own_pools]:
        yield Verdict.FOR_THE_GM(f"The rules have no price for {named(own)}, so none was counted.")


def homemade(sheet: FullSheet, *counted: PowerKind) -> Iterator[Finding]:
    """Name what has figures that are not the book's, and any power of a kind that no step gives."""
    levels, figures = [], []
    for power in (each for each in sheet.known_powers if not each.is_only_a_roll):
        entry = sheet.entry_for(power.name, power.kind)
        if entry and entry.level and power.level and power.level != entry.level:
            levels.append(f"{power.name} {power.level} (the library says {entry.level})")
        listed = entry or Power(name=power.name)
        if any(getattr(power, name) != getattr(listed, name) for name in FIGURES):
            figures.append(power.name)
    strays = (p.name for p in sheet.known_powers if p.kind not in (*counted, PowerKind.ROLL))
    doubts = {
        "The sheet has its own level for {}.": levels,
        "The figures of {} are the sheet's own, and not the library's.": figures,
        "The figures of {} are not from the gear list.": [
            each.name for each in gear_with_own_figures(sheet)
        ],
        "No step of making a character gives {}, so no cost was counted.": [*strays],
    }
    for doubt, names in doubts.items():
        if names:
            yield Verdict.FOR_THE_GM(doubt.format(named(names)))


def unusual(label: str, has: int | None, usual: int) -> Iterator[Finding]:
    """Query a number that the rules work out, if the sheet has another."""
    if has is not None and has != usual:
        yield Verdict.FOR_THE_GM(f"The sheet sets {label} to {has}, where the rules give {usual}.")
