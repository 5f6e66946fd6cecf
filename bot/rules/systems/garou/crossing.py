"""A Garou steps sideways, and packmates who come along share what happens."""

from collections.abc import Iterable

from bot.rules.common.umbra import cross
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.garou.pools import Garou


def _followers(ctx: RuleContext[Garou], packmates: Iterable[int]) -> list[RuleContext[Sheet]]:
    """Only a Garou who is free, and on the leader's side of the Gauntlet, can follow."""
    followers = []
    for mate in (ctx.aimed_at(id).target for id in packmates if id in ctx.resolution.cast):
        assert mate
        sheet = mate.sheet
        if not (isinstance(sheet, Garou) and sheet.is_garou):
            mate.say("Cannot step sideways, so stays behind.")
        elif sheet.stuck:
            mate.say("Is stuck in the Gauntlet, so stays there.")
        elif sheet.in_umbra == ctx.sheet.in_umbra:
            followers.append(mate)
    return followers


def step_sideways(ctx: RuleContext[Garou], packmates: Iterable[int]) -> None:
    into_the_umbra = not ctx.sheet.in_umbra
    for each in (ctx, *_followers(ctx, packmates)):
        cross(each, into_the_umbra=into_the_umbra)


def get_stuck(ctx: RuleContext[Garou], packmates: Iterable[int]) -> None:
    ctx.update(stuck=True)
    ctx.announce("The Gauntlet", "Stuck", Tone.BAD)
    ctx.say("Caught between the worlds, until a GM clears it with /gm state.")
    for mate in _followers(ctx, packmates):
        mate.update(stuck=True)
        mate.say("Is caught too.")
