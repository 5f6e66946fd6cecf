"""This module covers reading a power's cost, its effect and how long that lasts."""

import re
from typing import Any, NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import fold, quoted, series, slug
from bot.rules.common.named_dice import check_is_a_test
from bot.rules.common.named_pools import terms_in
from bot.rules.common.usual_tests import SheetWithTests
from bot.rules.sheets.belongings import Power
from bot.rules.sheets.effects import LASTING, MOST_CHANGE, MOST_CHANGES, Change, Timer
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import TraitSheet

_EFFECT = re.compile(
    r"(?P<amount>[+-] ?\d{1,2}) ?(?:to )?"
    r"(?P<what>dice|die|difficulty|diff|damage|soak|initiative)?\b ?(?:on |to |for )?(?P<on>.*)"
)
_HEALING = re.compile(r"heals? (\d{1,2})(?: levels?)?(?: (bashing|lethal|aggravated|superficial))?")
_EXAMPLES = (
    "+2 strength, +1 dice brawl, -1 difficulty perception, +2 damage, +1 soak, "
    "heal 1 per success or ignore wounds"
)


class Healing(NamedTuple):
    amount: int
    kind: str | None


class Plan(NamedTuple):
    """A plan is what a power's effect does with a given number of successes."""

    changes: tuple[Change, ...] = ()
    healing: Healing | None = None

    @property
    def harms(self) -> bool:
        return any(change.harms for change in self.changes)

    @property
    def only_harms(self) -> bool:
        """No one would use such a power on themselves, as they might one with a drawback."""
        return self.harms and not self.healing and all(change.harms for change in self.changes)


def costs_by_name(sheet: FullSheet) -> dict[str, str]:
    """Map each way of writing a cost to it: Magic Points is also "magic" and "mp"."""
    costs = sheet.costs
    initials = {c: slug("".join(word[0] for word in c.split())) for c in costs if " " in c}
    others = {"wp": "willpower", **sheet.other_names}
    return (
        {short: c for c, short in initials.items() if [*initials.values()].count(short) == 1}
        | {re.sub("points?$", "", slug(each)): each for each in costs}
        | {other: each for other, each in others.items() if each in costs}
        | {slug(each): each for each in costs}
    )


def read_cost(text: str, sheet: FullSheet) -> dict[str, int]:
    known = costs_by_name(sheet) if text else {}
    cost: dict[str, int] = {}
    for piece in filter(None, map(str.strip, re.split(r"[+,&]| and ", fold(text)))):
        found = re.fullmatch(r"([1-9]\d{0,2})? ?(.+?)s?(?: points?)?", piece)
        name = found and (known.get(slug(found[2])) or known.get(f"{slug(found[2])}s"))
        if not (found and name):
            raise Refusal(
                f"cost: {quoted(piece)} is not a number and then {series(sheet.costs)}. "
                "/sheet set makes a pool of your own from a value such as 12/12."
            )
        cost[name] = cost.get(name, 0) + int(found[1] or 1)
    return cost


def read_effect(text: str, sheet: Sheet, successes: int = 1) -> Plan:
    changes, healing = [], None
    clauses = [*filter(None, map(str.strip, re.split("[,;]", fold(text))))]
    if len(clauses) > MOST_CHANGES:
        raise Refusal(f"An effect can have at most {MOST_CHANGES} parts.")
    for typed in clauses:
        clause, each = re.subn(r" ?(?:per |/ ?)success", "", typed)
        times = successes if each else 1
        if heals := _HEALING.fullmatch(clause):
            healing = Healing(int(heals[1]) * times, heals[2])
        elif re.fullmatch(r"ignores? wound(s| penalties)", clause):
            changes.append(Change(what="ignore wounds"))
        else:
            changes.append(_change(clause, sheet, times))
    return Plan(tuple(changes), healing)


def _change(clause: str, sheet: Sheet, times: int) -> Change:
    if not sheet.counts(Change(what="dice")):
        raise Refusal(
            "This sheet rolls no pools, so an effect on it can have only a name. A power can also "
            "heal, as in heal 2; put anything else in its note, and say how long in lasts."
        )
    # "+1 brawl dice" is as natural as "+1 dice brawl".
    found = _EFFECT.fullmatch(re.sub(r"(\d) (.+) (dice|die|difficulty)$", r"\1 \3 \2", clause))
    if not found or not (found["what"] or found["on"]):
        raise Refusal(f"effect: {quoted(clause)} is not known. Try {_EXAMPLES}.")
    what: Any = {"die": "dice", "diff": "difficulty", None: "trait"}.get(
        found["what"], found["what"]
    )
    on = found["on"].removesuffix(" rolls")
    if on and not isinstance(sheet, TraitSheet):
        raise Refusal(f"effect: an extra has no traits, so leave out {quoted(on)}.")
    if on and what in ("soak", "initiative"):
        raise Refusal(f"effect: {what} takes no trait, so leave out {quoted(on)}.")
    if on and isinstance(sheet, TraitSheet) and on not in map(str.lower, sheet.groups):
        traits = terms_in(on, sheet).traits
        if len(traits) != 1:
            raise Refusal(f"effect: {quoted(clause)} must name one trait.")
        on = traits[0]
    amount = int(found["amount"].replace(" ", "")) * times
    return Change(what=what, on=on, amount=max(-MOST_CHANGE, min(MOST_CHANGE, amount)))


def read_duration(text: str, successes: int = 1) -> tuple[Timer, int | None]:
    """Return the timer for a duration such as "3 rounds", and its rounds if it has any."""
    words, each = re.subn(r" ?(?:per |/ ?)success", "", fold(text))
    words = re.sub(r"^(?:(?:for|the|this|one|an?) |1 (?=\D+$))+", "", words)
    if rounds := re.fullmatch(r"([1-9]\d{0,2})? ?(?:round|turn)s?", words):
        return LASTING[Span.ROUND], min(999, int(rounds[1] or 1) * (successes if each else 1))
    for span, timer in LASTING.items():
        if (words or "scene") == span.word and not each:
            return timer, None
    longer = series(span.word for span in LASTING if span > Span.ROUND)
    raise Refusal(f"lasts: use a number of rounds, or {longer}, not {quoted(text)}.")


def check_pool(power: Power, sheet: FullSheet) -> None:
    if power.pool and isinstance(sheet, SheetWithTests):
        check_is_a_test(power.pool, sheet)
    elif power.pool:
        terms_in(power.pool, sheet)


def check_typed(sheet: Sheet) -> None:
    """Check a sheet and its powers' wording now, so that no slip is first found in a fight."""
    sheet.check()
    if not isinstance(sheet, FullSheet):
        return
    for power in sheet.powers:
        try:
            read_cost(power.cost, sheet)
            read_effect(power.effect, sheet)
            read_duration(power.lasts)
            check_pool(power, sheet)
            if not power.pool and "success" in fold(f"{power.effect} {power.lasts}"):
                raise Refusal("“per success” needs a pool to roll.")
        except Refusal as refusal:
            raise Refusal(f"{power.name}: {refusal.message}") from None
