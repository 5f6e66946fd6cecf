"""In a resisted roll, another character rolls against the one who acts."""

from bot.rules.base.action import Action
from bot.rules.base.errors import Refusal
from bot.rules.common.named_pools import Terms, terms_of
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.sheet import Sheet


def resisting_terms(
    ctx: RuleContext[Sheet], action: Action, resist: str | None, own: Terms
) -> Terms | None:
    """Give what the target resists with, or None if the roll has no target.

    `resist` is the action's option of that name, and `own` is what the one who acts rolls.
    """
    if not (other := ctx.target):
        if resist:
            raise Refusal("Name who resists in the against option.")
        return None
    if other.down:
        raise Refusal(
            f"{other.name} is {other.character.down}, and cannot resist. Leave against out."
        )
    sheet = other.sheet
    theirs = sheet if isinstance(sheet, FullSheet) and sheet.system == ctx.sheet.system else None
    if resist:
        # Only a GM may name, or be told of, the traits that another character has made up.
        known = theirs if ctx.now.by_gm or not theirs else theirs.replace(own_traits={})
        return terms_of(ctx, action, "resist", known)
    if not own.traits:
        return own
    # The roller's modifier and custom traits do not carry over.
    return Terms(tuple(key for key in own.traits if not theirs or key in theirs.trait_names()))


def no_such_pool(other: RuleContext[Sheet]) -> Refusal:
    return Refusal(f"{other.name} has no such pool. Put a number of dice in the resist option.")


def say_what_was_asked(ctx: RuleContext[Sheet], resist: str | None) -> None:
    """A player can name a feeble pool for the other side, so the table is told what they named."""
    if resist and not ctx.now.by_gm:
        ctx.say(f"The player chose what the other side rolls: {resist}.")
