"""In a game that rolls no pools, a name alone in `/roll` makes that game's usual test."""

from typing import ClassVar, NamedTuple

from bot.rules.base.action import Action
from bot.rules.base.errors import Refusal
from bot.rules.base.text import numeral, quoted, term
from bot.rules.common.named_pools import Terms, sum_in
from bot.rules.dice.dice import Sum
from bot.rules.dice.notation import has_dice
from bot.rules.dice.outcomes import either
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import Power

MOST_MODIFIER = 200
PASSES = either("Success", "Failure")


class UsualTest(Action):
    takes_difficulty: ClassVar[bool] = False
    modifier: int = 0
    difficulty: int | None = None  # A GM can call for one from a party of several games.


class ForPower(NamedTuple):
    """A test that is made for a power goes under that power's title."""

    title: str
    power: Power


class SheetWithTests(FullSheet):
    def read_test(self, text: str) -> UsualTest | None:
        """Give the test that the text asks for, or None if it is left to dice notation."""
        raise NotImplementedError

    def rating(self, key: str) -> int:
        """Give what a name stands for in a roll now."""
        if key not in self.trait_names():
            raise Refusal(f"The sheet no longer has {quoted(key)}.")
        if key in self.rolled_fields and getattr(self, key) is None:
            raise Refusal(f"The sheet has no figure for {self.label(key)}. /sheet set gives one.")
        return self.base_rating(key)

    def names_added_in(self, text: str) -> Terms | None:
        """Read `stealth - 10`. Text with dice, or with no name, gives None."""
        if has_dice(text) or not any(map(str.isalpha, text)):
            return None
        terms = sum_in(text, self, "a test. Add up names and numbers, or write the dice too")
        if abs(terms.number) > MOST_MODIFIER:
            raise Refusal(f"A test's modifier can be at most {MOST_MODIFIER}, up or down.")
        return terms if terms.traits else None

    def labelled(self, traits: tuple[str, ...]) -> str:
        return " + ".join(map(self.label, traits))


def modifier_of(ctx: RuleContext[SheetWithTests], test: UsualTest) -> int:
    """Give the modifier of a test that has no difficulty, and say so if one was asked for."""
    if test.difficulty is not None:
        ctx.say("This game's tests take a modifier, such as -2 after the name, and no difficulty.")
    return ctx.adjustable("test", "modifier", test.modifier, -MOST_MODIFIER, MOST_MODIFIER)


def roll_under(
    ctx: RuleContext[SheetWithTests],
    test: UsualTest,
    dice: Sum,
    traits: tuple[str, ...],
    use: ForPower | None,
) -> bool:
    """Roll the sum of the traits or less."""
    sheet, added = ctx.sheet, modifier_of(ctx, test)
    needed = sum(map(sheet.rating, traits)) + added
    parts = " + ".join(f"{sheet.label(key)} {numeral(sheet.rating(key))}" for key in traits)
    modifier = f" {term(added, 'modifier')}" if added else ""
    working = f"· needs {numeral(needed)} or less ({parts}{modifier})"
    title = use.title if use else f"{sheet.labelled(traits)} test"
    return ctx.roll("test", title, dice, lambda n: n <= needed, PASSES, lambda _: working).outcome
