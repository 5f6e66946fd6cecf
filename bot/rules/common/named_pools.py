"""People type a pool as `7`, `dex + brawl` or `perception+alertness-1`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Question, Refusal, check_size, validated
from bot.rules.base.fields import Values
from bot.rules.base.text import fold, quoted, series, slug
from bot.rules.dice.notation import has_dice
from bot.rules.dice.pool import MAX_POOL
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.effects import Part
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import TraitSheet

MOST_TERMS, LONGEST_POOL = 8, 200
_NO_SUCH_TRAIT = "/sheet set adds one of your own. In /roll, put # before a comment."
_A_POOL = "a pool. Try 7, dex + brawl or wits+alertness-1"
# A hyphen inside a name, as in Primal-Urge, is no minus.
_SIGN = re.compile(r"(\+|(?<= )-|-(?= ?\d))")
_DIFFICULTY = re.compile(r"(?i)(?<![ ,])[ ,]++(?:diff(?:iculty)?|vs|at|@)[ .:]*([0-9]{1,2})$")


class Terms(NamedTuple):
    traits: tuple[str, ...] = ()
    number: int = 0
    kinds: tuple[str, ...] = ()  # These are the kind of roll, its weapon and its circumstances.
    more: tuple[Part, ...] = ()  # These dice come from how it is done, as a burst's do.

    @property
    def scopes(self) -> tuple[str, ...]:
        return (*self.traits, *self.kinds)


class Unclear(Refusal):
    """The typed name could be several traits, or is nearly the name of one."""

    def __init__(self, message: str, meanings: dict[str, str]) -> None:
        super().__init__(message)
        self.meanings = meanings  # This maps each trait's label to the pool written with it.


def terms_in(text: str, sheet: Sheet, option: str = "size") -> Terms:
    terms = sum_in(text, sheet if isinstance(sheet, TraitSheet) else None)
    if not (-MAX_POOL if terms.traits else 1) <= terms.number <= MAX_POOL:
        raise Refusal(f"{option} should be at least 1 and at most {MAX_POOL}, not {quoted(text)}.")
    return terms


def sum_in(text: str, sheet: FullSheet | None, wanted: str = _A_POOL) -> Terms:
    """Read names and numbers that are added up. `wanted` ends the refusal of anything else."""
    check_size("A pool", len(text), LONGEST_POOL)
    if sheet and (whole := [key for key in sheet.own_traits if fold(key) == fold(text)]):
        return Terms((whole[0],))  # A name such as AK-47 is no subtraction.
    signed_first = _SIGN.split(fold(text).replace(",", "+"))
    pieces = ["+", *signed_first] if signed_first[0] or len(signed_first) == 1 else signed_first[1:]
    check_size("A pool", len(pieces) // 2, MOST_TERMS, "parts")
    traits, number = [], 0
    for at in range(1, len(pieces), 2):
        sign, piece = pieces[at - 1], pieces[at].strip()
        if dice := re.fullmatch(r"([0-9]+) ?(?:d10|d|dice)?", piece):
            number += int(f"{sign}{dice[1]}")
        elif not sheet:
            raise Refusal(f"Here a pool is a number of dice, not {quoted(text)}.")
        elif sign == "-" or not piece:
            raise Refusal(f"{quoted(text)} is not {wanted}.")
        else:
            traits += _traits_in(piece, sheet, "".join(pieces[1:at]), "".join(pieces[at + 1 :]))
            check_size("A pool", len(traits), MOST_TERMS, "parts")
    return Terms(tuple(traits), number)


def _traits_in(name: str, sheet: FullSheet, before: str, after: str) -> list[str]:
    if len(found := sheet.traits_called(name)) == 1:
        return found
    first, _, rest = name.partition(" ")
    if rest and not found and len(head := sheet.traits_called(first)) == 1:  # The + was left out.
        if sheet.traits_called(rest) == ["willpower"]:
            raise Refusal(
                "To add the Willpower rating, put + before it. To spend a point, use /pool."
            )
        return head + _traits_in(rest, sheet, f"{before}{first} + ", after)
    raise unclear_name(name, sheet, before, after)


def unclear_name(name: str, sheet: FullSheet, before: str, after: str) -> Unclear:
    found = sheet.traits_called(name)
    meanings = {sheet.label(k): f"{before}{k}{after}" for k in found or sheet.traits_like(name)}
    if found:
        return Unclear(f"Is {quoted(name)} {series(meanings)}?", meanings)
    hint = f"Did you mean {series(meanings)}?" if meanings else _NO_SUCH_TRAIT
    return Unclear(f"There is no trait called {quoted(name)}. {hint}", meanings)


def terms_of(
    ctx: RuleContext[Sheet], action: Action, option: str, whose: Sheet | None = None
) -> Terms:
    """Read the pool in one of an action's options. If it is unclear, ask with buttons."""
    try:
        return terms_in(getattr(action, option), whose or ctx.sheet, option)
    except Unclear as unclear:
        buttons = [
            Button(label=label, action=action.replace(**{option: pool}), target=ctx.target_id)
            for label, pool in unclear.meanings.items()
        ]
        raise (Question if buttons else Refusal)(unclear.message, buttons) from None


def suggest_pool(ctx: RuleContext[Sheet], typed: str) -> Values:
    """Offer each way to finish the last term of what has been typed."""
    sheet = ctx.sheet
    head, plus, last = typed.rpartition("+")
    if not isinstance(sheet, FullSheet) or re.search(r"\d", last):
        return {typed: typed} if typed else {}
    start = f"{head.strip()} + " if plus else ""
    begun = [key for key in sheet.trait_names() if slug(key).startswith(slug(last))]
    if isinstance(sheet, TraitSheet):  # After an Attribute, an Ability that they have is likeliest.
        unlikely = _first_groups(sheet) if plus else set()
        begun.sort(key=lambda key: (key in unlikely, not sheet.rating(key)))
    keys = dict.fromkeys([*sheet.traits_called(last)[:1], *begun] if slug(last) else begun)
    return {f"{start}{sheet.label(key)}": f"{start}{sheet.label(key)}" for key in keys}


def _first_groups(sheet: TraitSheet) -> set[str]:
    return {key for name in ("Physical", "Social", "Mental") for key in sheet.groups[name]}


def split_difficulty(text: str) -> tuple[str, int | None]:
    """Take an ending such as `diff 8` or `vs 8` off a roll."""
    rest, *difficulty = _DIFFICULTY.split(text)
    return rest, int(difficulty[0]) if difficulty else None


def pool_in_roll(command: type[Action]) -> Callable[[Sheet, str], Action | None]:
    """Make a `read_roll` that takes text with no dice, such as `dex+brawl diff 8`, as a pool."""

    def read(sheet: Sheet, text: str) -> Action | None:
        size, difficulty = split_difficulty(text)
        options = {"size": size} | ({} if difficulty is None else {"difficulty": difficulty})
        return None if has_dice(text) else validated(command, options)

    return read
